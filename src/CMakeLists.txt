foreach(table blocks constants counters gpus releases)
  countercheck_embed_table(${table})
endforeach()

# A folder uses only those before it.
set(sources)
foreach(folder support diagnostics source expression definitions catalog analysis rules report
               driver)
  file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(APPEND sources ${found})
endforeach()

add_library(countercheck_core STATIC ${sources})
target_include_directories(countercheck_core PUBLIC . ${countercheck_generated})
target_link_libraries(countercheck_core
  PUBLIC fmt::fmt
  PRIVATE ${countercheck_yaml} nlohmann_json::nlohmann_json)
