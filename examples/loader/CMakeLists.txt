cmake_minimum_required(VERSION 3.20)
project(loader LANGUAGES CXX)

find_package(countercheck REQUIRED)
add_executable(loader loader.cpp)
target_compile_features(loader PRIVATE cxx_std_17)
target_link_libraries(loader PRIVATE countercheck::countercheck)
