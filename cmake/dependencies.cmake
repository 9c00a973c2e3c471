# Each library comes from an installed package if there is one, else from its pinned release.
include(FetchContent)

macro(countercheck_dependency package repository tag)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "${package} is not installed: fetching ${tag}")
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
                         GIT_TAG ${tag} GIT_SHALLOW ON)
    string(TOLOWER ${package} fetched)
    FetchContent_GetProperties(${package})
    if(NOT ${fetched}_POPULATED)
      FetchContent_Populate(${package})
      countercheck_add_fetched(${${fetched}_SOURCE_DIR} ${${fetched}_BINARY_DIR})
    endif()
  endif()
endmacro()

# Static, not installed, and with headers that raise none of our warnings.
function(countercheck_add_fetched source binary)
  set(BUILD_SHARED_LIBS OFF)
  set(YAML_BUILD_SHARED_LIBS OFF CACHE BOOL "")
  set(YAML_CPP_BUILD_TOOLS OFF CACHE BOOL "")
  set(YAML_CPP_FORMAT_SOURCE OFF CACHE BOOL "")
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 refuses yaml-cpp 0.8's own minimum.
  set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -include cstdint")  # yaml-cpp 0.8 with GCC 15.
  add_subdirectory(${source} ${binary} EXCLUDE_FROM_ALL)
  set_property(DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY COUNTERCHECK_FETCHED_HEADERS
               ${source}/include ${source}/single_include)
endfunction()

if(COUNTERCHECK_SELF_CONTAINED)
  # It must be position-independent, as conda-forge's yaml-cpp-static is and Debian's is not.
  find_library(COUNTERCHECK_YAML_ARCHIVE libyaml-cpp.a REQUIRED)
  find_path(COUNTERCHECK_YAML_HEADERS yaml-cpp/yaml.h REQUIRED)
  add_library(countercheck_yaml_archive STATIC IMPORTED)
  set_target_properties(countercheck_yaml_archive PROPERTIES
    IMPORTED_LOCATION ${COUNTERCHECK_YAML_ARCHIVE}
    INTERFACE_INCLUDE_DIRECTORIES ${COUNTERCHECK_YAML_HEADERS}
    INTERFACE_COMPILE_DEFINITIONS YAML_CPP_STATIC_DEFINE)
else()
  countercheck_dependency(yaml-cpp jbeder/yaml-cpp 0.8.0)
endif()
countercheck_dependency(fmt fmtlib/fmt 9.1.0)
countercheck_dependency(nlohmann_json nlohmann/json v3.11.3)
if(COUNTERCHECK_BUILD_CLI OR COUNTERCHECK_BUILD_TESTS)
  countercheck_dependency(CLI11 CLIUtils/CLI11 v2.4.2)
endif()
if(COUNTERCHECK_BUILD_TESTS)
  set(CATCH_BUILD_STATIC_LIBRARY ON CACHE BOOL "")
  countercheck_dependency(Catch2 catchorg/Catch2 v2.13.10)
endif()

get_property(fetched_headers DIRECTORY PROPERTY COUNTERCHECK_FETCHED_HEADERS)
include_directories(SYSTEM ${fetched_headers})

set(countercheck_fmt fmt::fmt)
if(COUNTERCHECK_SELF_CONTAINED)
  set(countercheck_fmt fmt::fmt-header-only)
  # Or each unit gets a private copy of fmt's inline functions, which the linker cannot merge.
  add_compile_options(-fno-ipa-sra)
  set(countercheck_yaml countercheck_yaml_archive)
elseif(TARGET yaml-cpp::yaml-cpp)
  set(countercheck_yaml yaml-cpp::yaml-cpp)
else()
  set(countercheck_yaml yaml-cpp)  # 0.7 has no namespace.
endif()

# Only SQLite's header is needed here: the library is loaded when a result database is read.
find_package(SQLite3 QUIET)
if(NOT SQLite3_FOUND)
  message(STATUS "SQLite is not installed: 'countercheck eval' will read no databases")
endif()
