file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS countercheck-cli/*.cpp)
add_executable(countercheck_cli ${cli_sources})
target_include_directories(countercheck_cli PRIVATE countercheck-cli)
target_compile_options(countercheck_cli PRIVATE ${countercheck_cold})
if(CMAKE_BUILD_TYPE STREQUAL Release)
  countercheck_start_quickly(countercheck_cli)
endif()
target_link_libraries(countercheck_cli PRIVATE countercheck_core CLI11::CLI11)
set_target_properties(countercheck_cli PROPERTIES
  UNITY_BUILD ${COUNTERCHECK_UNITY}
  UNITY_BUILD_BATCH_SIZE 0
  OUTPUT_NAME countercheck
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is slow to compile, so it gets a core of its own.
set_source_files_properties(countercheck-cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
install(TARGETS countercheck_cli)
install(FILES ${PROJECT_SOURCE_DIR}/packaging/completion.bash RENAME countercheck
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The man page comes from running the program.
if(NOT CMAKE_CROSSCOMPILING)
  set(man_page ${PROJECT_BINARY_DIR}/countercheck.1)
  set(man_template ${PROJECT_SOURCE_DIR}/packaging/countercheck.1.in)
  set(man_script ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake)
  add_custom_command(OUTPUT ${man_page}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:countercheck_cli> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${man_template} -DOUTPUT=${man_page} -P ${man_script}
    DEPENDS countercheck_cli ${man_template} ${man_script}
    VERBATIM)
  add_custom_target(countercheck_man_page ALL DEPENDS ${man_page})
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(COUNTERCHECK_BUILD_TESTS)
  add_executable(add-release add-release/main.cpp)
  target_compile_options(add-release PRIVATE -O0)
  target_link_libraries(add-release PRIVATE countercheck_core)
endif()

add_subdirectory(countercheck-guard)
