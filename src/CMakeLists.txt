foreach(table architectures behaviours blocks constants counters errata glossary gpus job_conflicts
              job_keys meanings metric_sets peaks releases renames search_words
              table_files traits)
  countercheck_embed_table(${table})
endforeach()
countercheck_embed_text(docs/rules.md rule_pages.inc)
countercheck_embed_text(data/metrics.yaml standard_metrics.inc)
countercheck_embed_text(src/results/show/page.html page.inc)

file(GLOB capi_sources CONFIGURE_DEPENDS capi/*.cpp)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM core_sources ${capi_sources})
if(SQLite3_FOUND)
  list(FILTER core_sources EXCLUDE REGEX "/no_database\\.cpp$")
else()
  list(FILTER core_sources EXCLUDE REGEX "/(database_[a-z]+|sqlite)\\.cpp$")
endif()

set(public_headers ${PROJECT_SOURCE_DIR}/include)

# Each source is compiled once, for the program, the tests and both installed libraries.
add_library(countercheck_objects OBJECT ${core_sources})
target_include_directories(countercheck_objects PUBLIC . ${countercheck_generated} ${public_headers})
target_compile_definitions(countercheck_objects PUBLIC COUNTERCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(countercheck_objects
  PUBLIC ${countercheck_fmt} nlohmann_json::nlohmann_json
  PRIVATE ${countercheck_yaml} ${CMAKE_DL_LIBS})
if(SQLite3_FOUND)
  target_include_directories(countercheck_objects SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
endif()

# Reading data/counters.tsv while compiling takes more steps than clang allows by default.
set_source_files_properties(model/catalog/built_in_rows.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fconstexpr-steps=100000000>)

# The C++ interface, for the program and the unit tests. It is not installed.
add_library(countercheck_core STATIC EXCLUDE_FROM_ALL)
target_link_libraries(countercheck_core PUBLIC countercheck_objects)

add_library(countercheck_capi OBJECT ${capi_sources})
target_link_libraries(countercheck_capi PRIVATE countercheck_objects)

set_target_properties(countercheck_objects countercheck_capi PROPERTIES
  UNITY_BUILD ${COUNTERCHECK_UNITY}
  UNITY_BUILD_MODE GROUP)

# It takes from the archive only what the C API reaches.
add_library(countercheck SHARED $<TARGET_OBJECTS:countercheck_capi>)
add_library(countercheck::countercheck ALIAS countercheck)
add_dependencies(countercheck countercheck_core)
target_link_libraries(countercheck
  PRIVATE $<TARGET_FILE:countercheck_core> ${countercheck_yaml} ${countercheck_fmt}
          ${CMAKE_DL_LIBS})
countercheck_export_only(countercheck ${PROJECT_SOURCE_DIR}/packaging/libcountercheck.map)
set_target_properties(countercheck PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

add_library(countercheck_static STATIC)
add_library(countercheck::static ALIAS countercheck_static)
countercheck_fill_archive(countercheck_static)
set_target_properties(countercheck_static PROPERTIES OUTPUT_NAME countercheck EXPORT_NAME static)

foreach(library countercheck countercheck_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${public_headers}>)
endforeach()
