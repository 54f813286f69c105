find_package(Catch2 CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(Catch)

add_library(no_locks MODULE support/no_locks.cpp)
add_library(example_plugin MODULE "${PROJECT_SOURCE_DIR}/experiments/own/spring.c")
target_include_directories(example_plugin PRIVATE "${PROJECT_SOURCE_DIR}/src/problems")

add_executable(memeplex_tests
  cli/commands_test.cpp cli/experiments_test.cpp
  core/random_test.cpp core/ranking_test.cpp core/settings_test.cpp core/team_test.cpp
  data/dataset_test.cpp data/las_test.cpp data/public_test.cpp data/tables_test.cpp
  jobs/faults_test.cpp jobs/layout_test.cpp jobs/ranks_test.cpp jobs/resume_test.cpp
  jobs/shards_test.cpp
  learning/melm_test.cpp learning/network_test.cpp learning/wrapper_test.cpp
  optimizers/contract_test.cpp optimizers/frog_steps_test.cpp optimizers/islands_test.cpp
  optimizers/published_test.cpp optimizers/swarm_steps_test.cpp
  problems/classic_test.cpp problems/command_test.cpp problems/expression_test.cpp
  problems/plugin_test.cpp
  report/table_test.cpp
  store/format_test.cpp store/store_test.cpp
  studies/benchmark_test.cpp studies/refusals_test.cpp studies/regression_test.cpp)
target_link_libraries(memeplex_tests PRIVATE memeplex_jobs memeplex_sandbox Catch2::Catch2WithMain
                                             Eigen3::Eigen rapidcheck)
target_compile_definitions(memeplex_tests PRIVATE NO_LOCKS="$<TARGET_FILE:no_locks>"
                                                  EXAMPLE_PLUGIN="$<TARGET_FILE:example_plugin>")
# The product is optimised; checking it need not be, and builds in half the time.
target_compile_options(memeplex_tests PRIVATE -O0)
target_precompile_headers(memeplex_tests PRIVATE support/testing.h)
# Eigen's intrinsics need the optimiser.
set_source_files_properties(learning/melm_test.cpp PROPERTIES COMPILE_OPTIONS -O1
                                                              SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(memeplex_tests no_locks example_plugin)

catch_discover_tests(memeplex_tests PROPERTIES TIMEOUT 300
                     SKIP_REGULAR_EXPRESSION "skipped:.no.public.data")
