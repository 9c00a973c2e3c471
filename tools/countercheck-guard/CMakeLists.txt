add_library(countercheck_guard MODULE guard.c loaded_sdk.c target.c)
set_target_properties(countercheck_guard PROPERTIES
  OUTPUT_NAME countercheck-guard
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  C_STANDARD 99
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden)
target_compile_definitions(countercheck_guard PRIVATE _GNU_SOURCE)  # For dladdr and RTLD_NEXT.

# The SDK calls the guard before the guard's initialisers would run, so the validator must have
# none: no global with a constructor, and no <iostream>. Those that a static yaml-cpp, fmt or C++
# runtime brings do no harm by running late; the tarball's tests hold it to that.
target_link_libraries(countercheck_guard
  PRIVATE countercheck::static ${countercheck_yaml} ${countercheck_fmt} ${CMAKE_DL_LIBS})
target_link_options(countercheck_guard PRIVATE LINKER:--gc-sections)
countercheck_export_only(countercheck_guard ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

install(TARGETS countercheck_guard LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
