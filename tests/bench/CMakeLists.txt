find_path(PAGMO_INCLUDE_DIR pagmo/algorithm.hpp REQUIRED)
find_library(PAGMO_LIBRARY pagmo REQUIRED)
find_library(TBB_LIBRARY tbb REQUIRED)

foreach(peer pagmo_peer pagmo_front_peer pagmo_suite_peer)
  add_executable(${peer} ${peer}.cpp)
  target_include_directories(${peer} SYSTEM PRIVATE "${PAGMO_INCLUDE_DIR}")
  target_include_directories(${peer} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${peer} PRIVATE "${PAGMO_LIBRARY}" "${TBB_LIBRARY}" Boost::serialization fmt::fmt)
endforeach()
target_link_libraries(pagmo_suite_peer PRIVATE memeplex_problems Eigen3::Eigen)

find_package(Ceres CONFIG REQUIRED)

add_library(eigen_peer SHARED eigen_peer.cpp)
target_include_directories(eigen_peer PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(eigen_peer PRIVATE Eigen3::Eigen Boost::headers)
target_compile_options(eigen_peer PRIVATE -march=native -w)
set_target_properties(eigen_peer PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
list(FILTER benchmarks EXCLUDE REGEX "/(pagmo|eigen)[a-z_]*_peer.cpp$")
add_executable(memeplex_bench ${benchmarks})
target_link_libraries(memeplex_bench PRIVATE memeplex_sandbox memeplex::internal Ceres::ceres eigen_peer)
target_compile_definitions(memeplex_bench PRIVATE PAGMO_PEER="$<TARGET_FILE:pagmo_peer>"
                                                  PAGMO_FRONT_PEER="$<TARGET_FILE:pagmo_front_peer>"
                                                  PAGMO_SUITE_PEER="$<TARGET_FILE:pagmo_suite_peer>")
add_dependencies(memeplex_bench pagmo_peer pagmo_front_peer pagmo_suite_peer)
