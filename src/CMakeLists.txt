# One library to a folder. Each links only to folders listed above it.
memeplex_folder(base
  PRIVATE Boost::serialization Iconv::Iconv utf8proc xxhash yaml-cpp::yaml-cpp)

memeplex_folder(simd
  PUBLIC memeplex_base)

memeplex_folder(stats
  PUBLIC memeplex_simd)

memeplex_folder(optimize
  PUBLIC memeplex_stats
  PRIVATE Eigen3::Eigen)

memeplex_folder(problems
  PUBLIC memeplex_optimize
  PRIVATE muparser::muparser ${CMAKE_DL_LIBS})

# The program carries the script that runs users' Python code.
set(worker "${CMAKE_CURRENT_SOURCE_DIR}/python/memeplex/_worker.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${worker}")
file(READ "${worker}" worker_text)
set(worker_file "${CMAKE_CURRENT_BINARY_DIR}/python_worker.cpp")
file(CONFIGURE OUTPUT "${worker_file}" @ONLY CONTENT
     "namespace memeplex {\nconst char* python_worker() { return R\"py(@worker_text@)py\"; }\n}\n")
target_sources(memeplex_problems PRIVATE "${worker_file}")
set_source_files_properties("${worker_file}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

memeplex_folder(outside
  PUBLIC memeplex_problems)

memeplex_folder(tabular
  PUBLIC memeplex_stats
  PRIVATE ICU::uc pugixml::pugixml zip)

memeplex_folder(wells
  PUBLIC memeplex_tabular)

memeplex_folder(models
  PUBLIC memeplex_optimize memeplex_wells
  PRIVATE Eigen3::Eigen svm xgboost)

memeplex_folder(store
  PUBLIC memeplex_base Threads::Threads
  PRIVATE HDF5::HDF5)

memeplex_folder(runtime
  PUBLIC memeplex_simd memeplex_store
  PRIVATE Boost::mpi Boost::serialization MPI::MPI_CXX)

memeplex_folder(render
  PUBLIC memeplex_stats
  PRIVATE Threads::Threads)

memeplex_folder(studies
  PUBLIC memeplex_models memeplex_outside memeplex_render memeplex_runtime)

memeplex_folder(memeplex
  PUBLIC memeplex_studies)
add_library(memeplex::internal ALIAS memeplex_memeplex)

# What is installed. It shows only what its headers declare.
file(GLOB interface CONFIGURE_DEPENDS library/*.cpp)
add_library(memeplex_interface OBJECT ${interface})
target_link_libraries(memeplex_interface PUBLIC memeplex::internal)
target_compile_options(memeplex_interface PRIVATE ${memeplex_shareable})
target_precompile_headers(memeplex_interface REUSE_FROM memeplex_common_headers)
memeplex_compile_in_batches(memeplex_interface)

add_library(memeplex_shared SHARED)
target_link_libraries(memeplex_shared PRIVATE memeplex_interface)
target_link_options(memeplex_shared PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(memeplex_shared INTERFACE cxx_std_20)
target_include_directories(memeplex_shared INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
                                                     "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(memeplex_shared PROPERTIES OUTPUT_NAME memeplex EXPORT_NAME memeplex
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
add_library(memeplex::memeplex ALIAS memeplex_shared)

set(version_file "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(memeplex_version BYPRODUCTS "${version_file}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${version_file}" -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake")
target_sources(memeplex_base PRIVATE "${version_file}")
set_source_files_properties("${version_file}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(memeplex ${commands})
target_link_libraries(memeplex PRIVATE memeplex::internal CLI11::CLI11)
target_compile_options(memeplex PRIVATE ${memeplex_shareable})
target_precompile_headers(memeplex REUSE_FROM memeplex_common_headers)
memeplex_compile_in_batches(memeplex)
# These spend their time in the other folders, and compile much sooner so.
foreach(target memeplex memeplex_interface memeplex_studies memeplex_render memeplex_runtime memeplex_store)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
set_target_properties(memeplex PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                          INSTALL_RPATH_USE_LINK_PATH ON)

# All that is installed.
add_custom_target(memeplex_product)
add_dependencies(memeplex_product memeplex memeplex_shared)
add_subdirectory(python)
