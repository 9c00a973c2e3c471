file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.tsv)
foreach(table ${tables})
  get_filename_component(name ${table} NAME_WE)
  countercheck_embed_table(${name})
endforeach()
countercheck_embed_text(docs/rules.md rule_pages.inc)
countercheck_embed_text(data/metrics.yaml standard_metrics.inc)
file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     results/page/*.html results/page/*.css results/page/*.js)
foreach(path ${page_files})
  get_filename_component(name ${path} NAME)
  string(REPLACE "." "_" name ${name})
  countercheck_embed_text(${path} ${name}.inc)
endforeach()

set(public_headers ${PROJECT_SOURCE_DIR}/include)

# A whole table, or a million rows of results, spends its time in these.
set(hot_folders base model results)

# Makes a top folder the target countercheck_NAME. It may include only the folders that it USES,
# directly or through them, which tests/cli/test_layout.py checks. Each source is compiled once, for
# the program, the tests and the libraries. The sources of one folder compile as one unit, which a
# linker takes from the static library whole or not at all.
function(countercheck_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(SQLite3_FOUND)
    list(FILTER sources EXCLUDE REGEX "/no_database\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "/(database_[a-z]+|sqlite)\\.cpp$")
  endif()
  foreach(source ${sources})
    get_filename_component(group ${source} DIRECTORY)
    get_filename_component(group ${group} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  add_library(countercheck_${name} OBJECT ${sources})
  set_target_properties(countercheck_${name} PROPERTIES
    OPTIMIZE_DEPENDENCIES ON  # Or make compiles one folder after another.
    UNITY_BUILD ${COUNTERCHECK_UNITY}
    UNITY_BUILD_MODE GROUP)
  target_compile_options(countercheck_${name} PRIVATE -ffunction-sections -fdata-sections)
  if(NOT name IN_LIST hot_folders)
    target_compile_options(countercheck_${name} PRIVATE ${countercheck_cold})
  endif()
  list(TRANSFORM folder_USES PREPEND countercheck_)
  target_link_libraries(countercheck_${name} PUBLIC ${folder_USES})
endfunction()

# The validator, which is all that a profiler links.
countercheck_folder(base)
countercheck_folder(model USES base)
countercheck_folder(check USES model)

countercheck_folder(jobs USES check)
countercheck_folder(project USES jobs)
countercheck_folder(explore USES check)
countercheck_folder(collect USES jobs)
countercheck_folder(results USES collect)
countercheck_folder(lsp USES project explore)
countercheck_folder(capi USES project explore results)

# An object for each job, so that a program that only checks links only the validator.
set_target_properties(countercheck_capi PROPERTIES UNITY_BUILD OFF)

target_include_directories(countercheck_base PUBLIC . ${countercheck_generated} ${public_headers})
target_compile_definitions(countercheck_base PUBLIC COUNTERCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(countercheck_base
  PUBLIC ${countercheck_fmt} nlohmann_json::nlohmann_json
  PRIVATE ${countercheck_yaml})
target_link_libraries(countercheck_results PRIVATE ${CMAKE_DL_LIBS})
if(SQLite3_FOUND)
  target_include_directories(countercheck_results SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
endif()

# Reading data/counters.tsv while compiling takes more steps than clang allows by default.
target_compile_options(countercheck_model PRIVATE
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fconstexpr-steps=100000000>)

# The C++ interface, for the program and the unit tests. It is not installed.
set(core_folders base model check jobs project explore collect results lsp)
list(TRANSFORM core_folders PREPEND countercheck_)
add_library(countercheck_core STATIC EXCLUDE_FROM_ALL)
target_link_libraries(countercheck_core PUBLIC ${core_folders})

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
