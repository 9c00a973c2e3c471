cmake_minimum_required(VERSION 3.20)
project(embed LANGUAGES C)

find_package(countercheck REQUIRED)

add_executable(embed embed.c)
set_target_properties(embed PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(embed PRIVATE countercheck::countercheck)
