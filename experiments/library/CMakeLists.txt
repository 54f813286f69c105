# A program of your own that uses the installed library:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/example
cmake_minimum_required(VERSION 3.22)
project(example CXX)
find_package(memeplex REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE memeplex::memeplex)
