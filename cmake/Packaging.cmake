# What `cmake --install` installs, and the .deb and tarball that scripts/package makes of it.

# install_tree(COMPONENT DESTINATION PATTERN...) keeps the files' paths. Results and data that lie among them
# match no pattern, and so stay out.
function(install_tree component destination)
  file(GLOB files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    set(kind FILES)
    if(file MATCHES "[.]sh$")
      set(kind PROGRAMS)
    endif()
    install(${kind} "${file}" DESTINATION "${destination}/${folder}" COMPONENT ${component})
  endforeach()
endfunction()

set(data_folder "${CMAKE_INSTALL_DATADIR}")
if(SKBUILD)
  set(data_folder "${SKBUILD_DATA_DIR}/share")
endif()

install(TARGETS memeplex)
install(FILES src/problems/memeplex_plugin.h TYPE INCLUDE)
install(FILES src/memeplex/memeplex.h src/memeplex/api.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/memeplex")
install(TARGETS memeplex_shared EXPORT memeplex)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/memeplex")
install(EXPORT memeplex NAMESPACE memeplex:: FILE memeplex-config.cmake DESTINATION "${config_folder}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(memeplex-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/memeplex-config-version.cmake" DESTINATION "${config_folder}")
install(PROGRAMS scripts/slurm-job.sh TYPE BIN RENAME memeplex-slurm-job)
install(PROGRAMS scripts/slurm-array.sh TYPE BIN RENAME memeplex-slurm-array)
install_tree(examples "${data_folder}/memeplex" experiments/*.yaml experiments/*/*.yaml
             experiments/five-rows.csv experiments/own/*.c experiments/own/*.awk
             experiments/own/*.deck experiments/own/*.py experiments/library/*
             experiments/paper/*.py experiments/paper/*.sh experiments/paper/*.tex)
install_tree(manual "${CMAKE_INSTALL_DOCDIR}" README.md CHANGELOG.md docs/*.md docs/*.png
             docs/tutorials/*.md docs/tutorials/*.svg)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_FILE_NAME "memeplex-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VENDOR "")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "MPI experiment runner for swarm optimisers and well-log models")
set(CPACK_PACKAGE_DESCRIPTION
    "memeplex turns one YAML file into one HDF5 file, on a laptop or a cluster,
and that file into the tables and figures of a paper.")

# CPack insists on a maintainer, and that is whoever makes the package.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "not stated")
if(DEFINED ENV{DEBEMAIL})
  string(STRIP "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>" CPACK_DEBIAN_PACKAGE_MAINTAINER)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# The libraries are read from the program; these are the programs that it works with.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, fontconfig, python3-numpy, python3-pandas")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)

include(CPack)
