set(CMAKE_C_STANDARD 99)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
find_package(Threads REQUIRED)

add_library(capi_testing OBJECT testing.c)
target_link_libraries(capi_testing PUBLIC countercheck Threads::Threads)
target_compile_definitions(capi_testing PUBLIC _POSIX_C_SOURCE=200809L
                           SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_custom_target(capi_tests)
foreach(topic allocation check derive evaluate event_names null_arguments plan reports
              small_stack target threads)
  add_executable(capi_${topic} ${topic}_test.c)
  target_link_libraries(capi_${topic} PRIVATE capi_testing)
  add_dependencies(capi_tests capi_${topic})
  add_test(NAME capi_${topic} COMMAND capi_${topic})
endforeach()
add_executable(capi_cpp_header cpp_header_test.cpp)
target_link_libraries(capi_cpp_header PRIVATE countercheck Catch2::Catch2WithMain)
target_compile_definitions(capi_cpp_header PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_test(NAME cpp_header COMMAND capi_cpp_header)
set_tests_properties(capi_allocation PROPERTIES SKIP_RETURN_CODE 77)

# For tests/cli/test_guard.py.
add_library(stand_in_sdk SHARED stand_ins/sdk.c)
add_library(stand_in_tool MODULE stand_ins/tool.c)
target_link_libraries(stand_in_tool PRIVATE stand_in_sdk)
set_target_properties(stand_in_sdk PROPERTIES OUTPUT_NAME rocprofiler-sdk SOVERSION 1)
set_target_properties(stand_in_tool PROPERTIES OUTPUT_NAME rocprofiler-sdk-tool SKIP_BUILD_RPATH ON)
set_target_properties(stand_in_sdk stand_in_tool PROPERTIES
  C_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/stand-ins)
