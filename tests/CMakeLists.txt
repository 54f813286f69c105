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
add_library(example_optimizer MODULE "${PROJECT_SOURCE_DIR}/experiments/own/climber.c")
target_include_directories(example_optimizer PRIVATE "${PROJECT_SOURCE_DIR}/src/problems")
add_library(faulty_optimizer MODULE support/faulty_optimizer.cpp)
target_include_directories(faulty_optimizer PRIVATE "${PROJECT_SOURCE_DIR}/src")

add_subdirectory(fuzz)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(memeplex_tests ${tests})
target_link_libraries(memeplex_tests PRIVATE memeplex_fuzzing xgboost Catch2::Catch2WithMain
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
set_source_files_properties(outside/plugin_optimizer_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "EXAMPLE_OPTIMIZER=\"$<TARGET_FILE:example_optimizer>\";FAULTY_OPTIMIZER=\"$<TARGET_FILE:faulty_optimizer>\"")
add_dependencies(memeplex_tests no_locks finalize_notice example_plugin example_optimizer faulty_optimizer)

set(timeout 300)
if(MEMEPLEX_FUZZ)
  set(timeout 3000)
  target_compile_definitions(memeplex_sandbox PRIVATE SLOWDOWN=10)
endif()
catch_discover_tests(memeplex_tests PROPERTIES TIMEOUT ${timeout}
                     SKIP_REGULAR_EXPRESSION "skipped:.no.public.data")
add_test(NAME "a program adds kinds of its own" COMMAND memeplex_tests "[own]")

add_executable(interface_tests library/interface.cpp)
target_link_libraries(interface_tests PRIVATE memeplex::memeplex Catch2::Catch2WithMain Threads::Threads)
target_include_directories(interface_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(interface_tests PRIVATE -O0)
catch_discover_tests(interface_tests PROPERTIES TIMEOUT ${timeout})

if(TARGET memeplex_python)
  set(python "${memeplex_python}")
  set(interpreter "${python}")
  if(MEMEPLEX_FUZZ)
    # The module needs the sanitizers' runtime. LD_PRELOAD would also reach the programs that it
    # starts, which have their own. Python frees little at its end, so leaks are not looked for.
    execute_process(
      COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
      OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(PREPEND interpreter env LSAN_OPTIONS=detect_leaks=0 ld.so --preload "${runtime} libstdc++.so.6")
  endif()
  file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
  foreach(file IN LISTS python_tests)
    cmake_path(GET file STEM name)
    add_test(NAME "python: ${name}" COMMAND ${interpreter} -B -m pytest -q -p no:cacheprovider "${file}")
    set_tests_properties("python: ${name}" PROPERTIES TIMEOUT ${timeout}
                         ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
  endforeach()
endif()
if(NOT MEMEPLEX_FUZZ)
  set(name "the installed library and package serve a program outside")
  add_test(NAME "${name}"
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/library/installed.sh" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}" ${python})
  # A machine with Ninja may have no make.
  set_tests_properties("${name}" PROPERTIES ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
