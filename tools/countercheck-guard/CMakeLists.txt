add_library(countercheck_guard MODULE guard.c loaded_sdk.c target.c)
set_target_properties(countercheck_guard PROPERTIES
  OUTPUT_NAME countercheck-guard
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH "$ORIGIN"
  C_STANDARD 99
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden)
target_compile_definitions(countercheck_guard PRIVATE _GNU_SOURCE)  # For dladdr and RTLD_NEXT.
target_link_libraries(countercheck_guard PRIVATE countercheck ${CMAKE_DL_LIBS})

# The SDK calls the guard before the guard's initialisers would run, so it has none at all.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(countercheck_guard PRIVATE -nostartfiles "LINKER:--version-script=${exports}")
set_property(TARGET countercheck_guard PROPERTY LINK_DEPENDS ${exports})

install(TARGETS countercheck_guard LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
