find_path(PAGMO_INCLUDE_DIR pagmo/algorithm.hpp REQUIRED)
find_library(PAGMO_LIBRARY pagmo REQUIRED)
find_library(TBB_LIBRARY tbb REQUIRED)

add_executable(pagmo_peer pagmo_peer.cpp)
target_include_directories(pagmo_peer SYSTEM PRIVATE "${PAGMO_INCLUDE_DIR}")
target_include_directories(pagmo_peer PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(pagmo_peer PRIVATE "${PAGMO_LIBRARY}" "${TBB_LIBRARY}" Boost::serialization fmt::fmt)

add_executable(memeplex_bench main.cpp scaling.cpp speed.cpp)
target_link_libraries(memeplex_bench PRIVATE memeplex_sandbox memeplex_optimizers)
target_compile_definitions(memeplex_bench PRIVATE PAGMO_PEER="$<TARGET_FILE:pagmo_peer>")
add_dependencies(memeplex_bench pagmo_peer)
