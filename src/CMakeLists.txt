foreach(table architectures blocks constants counters gpus job_keys releases traits)
  countercheck_embed_table(${table})
endforeach()

# A folder uses only those before it.
set(sources)
foreach(folder support diagnostics source input expression definitions catalog analysis evaluate lists
               planning convert rules config fix driver report capi)
  file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(APPEND sources ${found})
endforeach()
# These still print by themselves, so the program compiles them.
list(FILTER sources EXCLUDE REGEX "/(evaluate_values|result_tables|trace)\\.cpp$")

set(public_headers ${PROJECT_SOURCE_DIR}/include)
set(objects $<TARGET_OBJECTS:countercheck_objects>)

# Compiled once, for all three libraries.
add_library(countercheck_objects OBJECT ${sources})
target_include_directories(countercheck_objects PUBLIC . ${countercheck_generated} ${public_headers})
target_compile_definitions(countercheck_objects PRIVATE COUNTERCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(countercheck_objects
  PUBLIC ${countercheck_fmt}
  PRIVATE ${countercheck_yaml} nlohmann_json::nlohmann_json)

# The C++ interface, for the program and the unit tests. It is not installed.
add_library(countercheck_core STATIC EXCLUDE_FROM_ALL)
target_link_libraries(countercheck_core PUBLIC countercheck_objects)

add_library(countercheck SHARED ${objects})
add_library(countercheck::countercheck ALIAS countercheck)
target_link_libraries(countercheck PRIVATE ${countercheck_yaml} ${countercheck_fmt})
countercheck_export_only(countercheck ${PROJECT_SOURCE_DIR}/packaging/libcountercheck.map)
set_target_properties(countercheck PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

add_library(countercheck_static STATIC)
add_library(countercheck::static ALIAS countercheck_static)
countercheck_fill_archive(countercheck_static countercheck_objects)
set_target_properties(countercheck_static PROPERTIES OUTPUT_NAME countercheck EXPORT_NAME static)

foreach(library countercheck countercheck_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${public_headers}>)
endforeach()
