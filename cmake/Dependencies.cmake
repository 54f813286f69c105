# Every library comes from the system. No version is asked for, so that Debian 12 and conda-forge
# both serve.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Boost CONFIG REQUIRED COMPONENTS mpi serialization)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(Eigen3 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(muparser CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)

find_package(yaml-cpp CONFIG REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# For libraries that come with no CMake package.
function(import_library name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES lib${name} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name} UNKNOWN IMPORTED)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                                           INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()
import_library(xxhash xxhash.h)
import_library(utf8proc utf8proc.h)
import_library(svm svm.h)
import_library(xgboost xgboost/c_api.h)
# Debian's package for libzip names programs that it does not install.
import_library(zip zip.h)
