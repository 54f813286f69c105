add_library(test_plugin MODULE test_plugin.cpp)
target_link_libraries(test_plugin PRIVATE memeplex_options)
# Stands for the libraries that cannot be unloaded.
target_link_options(test_plugin PRIVATE LINKER:-z,nodelete)

add_library(memeplex_sandbox STATIC sandbox.cpp)
target_include_directories(memeplex_sandbox PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(memeplex_sandbox PUBLIC memeplex_base)
target_compile_definitions(
  memeplex_sandbox
  PUBLIC MEMEPLEX_PROGRAM="$<TARGET_FILE:memeplex>" MEMEPLEX_MPIRUN="${MPIEXEC_EXECUTABLE}"
         MEMEPLEX_SOURCE="${PROJECT_SOURCE_DIR}" TEST_PLUGIN="$<TARGET_FILE:test_plugin>")
add_dependencies(memeplex_sandbox memeplex test_plugin)
