find_package(Catch2 CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(Catch)

foreach(preloaded no_locks finalize_notice)
  add_library(${preloaded} MODULE support/${preloaded}.cpp)
  target_link_libraries(${preloaded} PRIVATE ${CMAKE_DL_LIBS})
  # They get into programs that have no sanitizer, such as mpirun.
  target_compile_options(${preloaded} PRIVATE -fno-sanitize=all)
endforeach()
add_library(example_plugin MODULE "${PROJECT_SOURCE_DIR}/experiments/own/spring.c")
target_include_directories(example_plugin PRIVATE "${PROJECT_SOURCE_DIR}/src/problems")

add_subdirectory(fuzz)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(memeplex_tests ${tests})
target_link_libraries(memeplex_tests PRIVATE memeplex_fuzzing Catch2::Catch2WithMain
                                             Eigen3::Eigen rapidcheck svm)
target_compile_definitions(memeplex_tests PRIVATE NO_LOCKS="$<TARGET_FILE:no_locks>"
                                                  FINALIZE_NOTICE="$<TARGET_FILE:finalize_notice>"
                                                  EXAMPLE_PLUGIN="$<TARGET_FILE:example_plugin>")
# The product is optimised; checking it need not be, and builds in half the time.
target_compile_options(memeplex_tests PRIVATE -O0)
target_precompile_headers(memeplex_tests PRIVATE support/testing.h)
# Eigen's intrinsics need the optimiser.
set_source_files_properties(models/melm_test.cpp PROPERTIES COMPILE_OPTIONS -O1
                                                              SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(memeplex_tests no_locks finalize_notice example_plugin)

set(timeout 300)
if(MEMEPLEX_FUZZ)
  set(timeout 3000)
  target_compile_definitions(memeplex_sandbox PRIVATE SLOWDOWN=10)
endif()
catch_discover_tests(memeplex_tests PROPERTIES TIMEOUT ${timeout}
                     SKIP_REGULAR_EXPRESSION "skipped:.no.public.data")
add_test(NAME "a program adds kinds of its own" COMMAND memeplex_tests "[own]")
