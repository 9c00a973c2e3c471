add_executable(bench_baseline baseline.cpp)
target_link_libraries(bench_baseline PRIVATE ${countercheck_yaml})
