option(MEMEPLEX_WERROR "Treat compiler warnings as errors" OFF)

add_library(memeplex_options INTERFACE)
target_link_libraries(memeplex_options INTERFACE fmt::fmt hwy::hwy Boost::headers)
target_include_directories(memeplex_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
# The compiler must not fuse a*b+c by itself: it would do so differently on each vector target.
target_compile_options(
  memeplex_options INTERFACE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                             -Wno-missing-field-initializers $<$<BOOL:${MEMEPLEX_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # A site's -march=native would change the order of Eigen's sums, and so the bits of a fit. Kernels
  # choose their vectors at run time.
  target_compile_options(memeplex_options INTERFACE -march=x86-64)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # GCC 12 reports impossible copies in plain std::string code (its bug 105329).
  target_compile_options(memeplex_options INTERFACE -Wno-restrict -Wno-stringop-overflow
                                                    -Wno-array-bounds)
endif()
# Kernels are compiled for these Highway targets only.
target_compile_definitions(
  memeplex_options
  INTERFACE "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR))")

# The folders also go into the shared library and the Python module.
set(memeplex_shareable -fPIC -fno-semantic-interposition)

# Parsing these headers is over a third of the time that an average source file takes.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/common_headers.cpp" CONTENT "")
add_library(memeplex_common_headers OBJECT "${PROJECT_BINARY_DIR}/common_headers.cpp")
target_link_libraries(memeplex_common_headers PRIVATE memeplex_options)
target_compile_options(memeplex_common_headers PRIVATE ${memeplex_shareable})
target_precompile_headers(
  memeplex_common_headers PRIVATE <algorithm> <array> <charconv> <chrono> <cmath> <filesystem>
  <functional> <map> <memory> <numeric> <optional> <set> <span> <string> <thread> <unordered_map>
  <vector> <fmt/format.h> <fmt/ranges.h> <boost/align/aligned_allocator_adaptor.hpp>)

# Files that are compiled together parse their headers and instantiate their templates once. A file
# of kernels includes itself for each vector target, so it stays alone.
function(memeplex_compile_in_batches target)
  if(DEFINED CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" kernels REGEX "hwy/foreach_target.h")
    if(kernels)
      set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# memeplex_folder(NAME [PUBLIC ...] [PRIVATE ...]) makes the library of one folder.
function(memeplex_folder name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(memeplex_${name} STATIC ${sources})
  target_link_libraries(memeplex_${name} PUBLIC memeplex_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  target_compile_options(memeplex_${name} PRIVATE ${memeplex_shareable})
  target_precompile_headers(memeplex_${name} REUSE_FROM memeplex_common_headers)
  memeplex_compile_in_batches(memeplex_${name})
endfunction()
