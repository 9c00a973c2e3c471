// A bare scan of a database's counter values: the least that any reader of them must do.
#include <sqlite3.h>

#include <cstdio>

int main(int count, char** arguments) {
  sqlite3* database = nullptr;
  sqlite3_stmt* rows = nullptr;
  if (count != 2 ||
      sqlite3_open_v2(arguments[1], &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                      nullptr) != SQLITE_OK ||
      sqlite3_prepare_v2(database, "SELECT event_id, pmc_id, value FROM rocpd_pmc_event", -1, &rows,
                         nullptr) != SQLITE_OK) {
    return 2;
  }
  double total = 0;
  while (sqlite3_step(rows) == SQLITE_ROW) {
    total += static_cast<double>(sqlite3_column_int64(rows, 0) + sqlite3_column_int64(rows, 1)) +
             sqlite3_column_double(rows, 2);
  }
  std::printf("%g\n", total);
  return 0;
}
