get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)
add_compile_options(-O0)  # Optimising a test takes longer than running it.

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE countercheck_core Catch2::Catch2WithMain)
target_compile_definitions(unit_tests PRIVATE SHARED_FOLDER="${shared}"
                                              SAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/samples")
set_target_properties(unit_tests PROPERTIES
  UNITY_BUILD ${COUNTERCHECK_UNITY}
  UNITY_BUILD_BATCH_SIZE 0)
add_test(NAME unit COMMAND unit_tests)

# These cases are hidden from a plain run, since they read files that are not ours to ship.
add_test(NAME unit_reference
         COMMAND sh -c "test -d \"$1\" || exit 77; exec \"$0\" '[reference]'"
                 $<TARGET_FILE:unit_tests> ${shared})
set_tests_properties(unit_reference PROPERTIES SKIP_RETURN_CODE 77)

# Debian's Python modules belong to the system's interpreter, not to one earlier on PATH.
find_program(COUNTERCHECK_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS cli/test_*.py conformance/test_*.py compatibility/test_*.py)
foreach(path ${modules})
  get_filename_component(module ${path} NAME_WE)
  get_filename_component(folder ${path} DIRECTORY)
  add_test(NAME ${module} WORKING_DIRECTORY ${folder}
           COMMAND ${COUNTERCHECK_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run_module.py ${module})
  set_tests_properties(${module} PROPERTIES
    ENVIRONMENT "COUNTERCHECK_BUILD=${PROJECT_BINARY_DIR}"
    TIMEOUT 900
    SKIP_RETURN_CODE 77)
endforeach()

# These load the library into a program that has no sanitizer, or limit the address space.
set_tests_properties(test_capi test_reference_capi test_compatibility test_guard test_install
                     test_limits test_python PROPERTIES LABELS no-sanitizer)

add_subdirectory(capi)
add_subdirectory(fuzz)

# test_install builds the examples as a user does. This holds them to our warnings and to clang-tidy.
add_library(examples OBJECT ../examples/embed/embed.c ../examples/loader/loader.cpp)
target_link_libraries(examples PRIVATE countercheck::countercheck)
