add_executable(bench_baseline baseline.cpp)
target_link_libraries(bench_baseline PRIVATE ${countercheck_yaml})

add_executable(bench_api api.c)
target_link_libraries(bench_api PRIVATE countercheck::countercheck)

if(SQLite3_FOUND)
  add_executable(bench_scan scan.cpp)
  target_link_libraries(bench_scan PRIVATE SQLite::SQLite3)
endif()
