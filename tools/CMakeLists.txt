countercheck_embed_text(docs/rules.md rule_pages.inc)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS countercheck-cli/*.cpp)
add_executable(countercheck_cli ${cli_sources})
target_include_directories(countercheck_cli PRIVATE countercheck-cli)
target_compile_definitions(countercheck_cli PRIVATE COUNTERCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(countercheck_cli PRIVATE countercheck_core CLI11::CLI11)
set_target_properties(countercheck_cli PROPERTIES
  OUTPUT_NAME countercheck
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS countercheck_cli)

if(COUNTERCHECK_BUILD_TESTS)
  add_executable(add-release add-release/main.cpp)
  target_link_libraries(add-release PRIVATE countercheck_core)
endif()
