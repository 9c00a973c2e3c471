cmake_minimum_required(VERSION 3.20)
project(countercheck VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Checks counter definitions for AMD's GPU profiler, with no GPU")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(COUNTERCHECK_BUILD_CLI "Build the countercheck program" ${top_level})
option(COUNTERCHECK_BUILD_TESTS "Build the tests and the maintainers' tools" OFF)
option(COUNTERCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(COUNTERCHECK_UNITY "Compile each folder as one unit, which is quicker from scratch" ON)
option(COUNTERCHECK_SELF_CONTAINED "Link yaml-cpp, fmt and the C++ runtime statically" OFF)

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  # In the cache too, or configuring a second time would compile everything again.
  string(REPLACE "-O3" "-O2" flags "${CMAKE_CXX_FLAGS_RELEASE}")
  set_property(CACHE CMAKE_CXX_FLAGS_RELEASE PROPERTY VALUE "${flags}")
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# For code whose speed nobody feels. It compiles in two thirds of the time. At that level GCC
# takes a checked std::optional for uninitialised.
set(countercheck_cold $<$<CONFIG:Release>:-Os> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/linking.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    $<$<BOOL:${COUNTERCHECK_WERROR}>:-Werror>)
if(COUNTERCHECK_SELF_CONTAINED)
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--as-needed)
else()
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # For libraries outside the system's folders.
endif()

add_subdirectory(src)
if(COUNTERCHECK_BUILD_CLI OR COUNTERCHECK_BUILD_TESTS)
  add_subdirectory(tools)
endif()
if(COUNTERCHECK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

include(cmake/install.cmake)
if(top_level)
  include(cmake/cpack.cmake)
endif()
