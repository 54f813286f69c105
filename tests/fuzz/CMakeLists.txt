option(MEMEPLEX_FUZZ "Link the fuzzers; needs Clang's libFuzzer" OFF)

# Any compiler checks these, so that they keep up with the product.
add_library(memeplex_fuzzing STATIC checkpoints.cpp experiments.cpp sheets.cpp tiny_studies.cpp workbooks.cpp)
target_link_libraries(memeplex_fuzzing PUBLIC memeplex::internal memeplex_sandbox PRIVATE zip)
add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE memeplex_fuzzing)

if(MEMEPLEX_FUZZ)
  # In a unity file, a kernel must come before processor.cpp, which includes Highway without one.
  set_target_properties(memeplex_simd PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  add_library(leak_check OBJECT leak_check.cpp)
  target_link_libraries(leak_check PRIVATE MPI::MPI_CXX)
  target_link_libraries(memeplex PRIVATE leak_check)

  # Tracing comparisons finds a format's keywords, but would make the numerical loops crawl.
  target_compile_options(memeplex_tabular PRIVATE -fsanitize=fuzzer-no-link)
  # Clang refuses headers that were precompiled with other sanitizers.
  set_target_properties(memeplex_tabular PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  foreach(folder base optimize problems wells models store runtime studies)
    target_compile_options(memeplex_${folder} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
  add_executable(fuzz entry.cpp)
  target_link_libraries(fuzz PRIVATE memeplex_fuzzing)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
