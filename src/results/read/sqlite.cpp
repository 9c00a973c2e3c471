#include "results/read/sqlite.hpp"

#include <sqlite3.h>

#include <limits>

#include "base/byte_source.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"
#include "results/read/system_library.hpp"

namespace countercheck {

namespace {

// SQLite is loaded only for a database. So every other command starts sooner, and a profiler that
// embeds the library gains no dependency.
#define COUNTERCHECK_FUNCTION(name) \
  system_function<decltype(name)>("libsqlite3.so.0", #name, "reading a database")

// SQLite puts two files beside a database in WAL mode even to read it, unless it is told that
// nothing will change. `rocpd merge` writes such a one.
std::string address_of_database(const std::string& path) {
  constexpr std::size_t version_offset = 18;
  char header[version_offset + 1] = {};
  plain_bytes(path)(header, sizeof header);
  const bool has_log = header[version_offset] == 2;
  const std::string absolute = absolute_path(path);
  if (char byte = 0;
      has_log && is_file(absolute + "-wal") && plain_bytes(absolute + "-wal")(&byte, 1) > 0) {
    throw Error(
        fmt::format("a part of '{}' is still in its -wal file. If nothing is writing to it, copy "
                    "both files, and run 'sqlite3 COPY vacuum'",
                    printable(path)));
  }
  return uri_of(absolute) + (has_log ? "?immutable=1" : "");
}

}  // namespace

struct SqlRows::Query {
  decltype(&sqlite3_open_v2) open_v2 = COUNTERCHECK_FUNCTION(sqlite3_open_v2);
  decltype(&sqlite3_close) close = COUNTERCHECK_FUNCTION(sqlite3_close);
  decltype(&sqlite3_errmsg) errmsg = COUNTERCHECK_FUNCTION(sqlite3_errmsg);
  decltype(&sqlite3_prepare_v2) prepare_v2 = COUNTERCHECK_FUNCTION(sqlite3_prepare_v2);
  decltype(&sqlite3_finalize) finalize = COUNTERCHECK_FUNCTION(sqlite3_finalize);
  decltype(&sqlite3_step) step = COUNTERCHECK_FUNCTION(sqlite3_step);
  decltype(&sqlite3_column_count) column_count = COUNTERCHECK_FUNCTION(sqlite3_column_count);
  decltype(&sqlite3_column_name) column_name = COUNTERCHECK_FUNCTION(sqlite3_column_name);
  decltype(&sqlite3_column_type) column_type = COUNTERCHECK_FUNCTION(sqlite3_column_type);
  decltype(&sqlite3_column_text) column_text = COUNTERCHECK_FUNCTION(sqlite3_column_text);
  decltype(&sqlite3_column_int64) column_int64 = COUNTERCHECK_FUNCTION(sqlite3_column_int64);
  decltype(&sqlite3_column_double) column_double = COUNTERCHECK_FUNCTION(sqlite3_column_double);

  std::unique_ptr<sqlite3, decltype(close)> database{nullptr, close};
  std::unique_ptr<sqlite3_stmt, decltype(finalize)> statement{nullptr, finalize};
};

SqlRows::SqlRows(const std::string& path, const std::string& query)
    : path_(path), query_(std::make_unique<Query>()) {
  sqlite3* database = nullptr;
  int status =
      query_->open_v2(address_of_database(path).c_str(), &database,
                      SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
  query_->database.reset(database);
  sqlite3_stmt* statement = nullptr;
  if (status == SQLITE_OK) {
    status = query_->prepare_v2(database, query.c_str(), -1, &statement, nullptr);
  }
  query_->statement.reset(statement);
  if (status != SQLITE_OK) fail_with(status);
}

void SqlRows::fail_with(int status) const {
  if (status == SQLITE_BUSY) {
    fail("another program has locked it. If the profiler is still writing, wait for it to end");
  }
  if (status == SQLITE_READONLY && is_file(path_ + "-journal")) {
    fail(
        "its writer was killed, and left a -journal file. To get back what it had finished, copy "
        "both files, and run 'sqlite3 COPY vacuum'");
  }
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    fail("it is damaged, or was cut off. Copy it again, or collect it again");
  }
  const std::string_view reason = query_->errmsg(query_->database.get());
  if (starts_with(reason, "no such")) {
    fail(fmt::format("it does not have the layout of rocpd 3 ({})", reason));
  }
  fail(reason);
}

bool has_table(const std::string& path, std::string_view name) {
  return SqlRows(path, fmt::format("SELECT 1 FROM sqlite_master WHERE name = '{}'", name)).next();
}

SqlRows::~SqlRows() = default;

void SqlRows::fail(std::string_view problem) const {
  throw Error(fmt::format("cannot read the results in '{}': {}", printable(path_),
                          truncated(problem, 200)));
}

int SqlRows::find_column(std::string_view name) const {
  sqlite3_stmt* statement = query_->statement.get();
  for (int i = 0; i < query_->column_count(statement); ++i) {
    if (name == query_->column_name(statement, i)) return i;
  }
  return -1;
}

int SqlRows::column(std::string_view name) const {
  const int found = find_column(name);
  if (found < 0) fail(fmt::format("there is no column {}", name));
  return found;
}

bool SqlRows::next() {
  const int status = query_->step(query_->statement.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) fail_with(status);
  return status == SQLITE_ROW;
}

std::string_view SqlRows::text(int column) const {
  const auto* found = column < 0 ? nullptr : query_->column_text(query_->statement.get(), column);
  return found != nullptr ? reinterpret_cast<const char*>(found) : "";
}

std::uint64_t SqlRows::whole(int column) const {
  if (column < 0) return 0;
  return static_cast<std::uint64_t>(query_->column_int64(query_->statement.get(), column));
}

double SqlRows::number(int column) const {
  const int type = query_->column_type(query_->statement.get(), column);
  if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return query_->column_double(query_->statement.get(), column);
}

}  // namespace countercheck
