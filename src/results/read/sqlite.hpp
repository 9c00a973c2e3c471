#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace countercheck {

/// The rows of one query. Every failure is an Error that names
/// the file.
class SqlRows {
 public:
  SqlRows(const std::string& path, const std::string& query);
  ~SqlRows();
  SqlRows(const SqlRows&) = delete;
  SqlRows& operator=(const SqlRows&) = delete;

  /// -1, whose text is empty and whose whole number is 0, if there is none.
  int find_column(std::string_view name) const;
  int column(std::string_view name) const;

  /// Moves to the next row. False at the end.
  bool next();

  std::string_view text(int column) const;
  std::uint64_t whole(int column) const;
  /// Not a number, if the field holds none.
  double number(int column) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  struct Query;
  [[noreturn]] void fail_with(int status) const;

  std::string path_;
  std::unique_ptr<Query> query_;
};

/// Whether the database has a table or a view of that name.
bool has_table(const std::string& path, std::string_view name);

}  // namespace countercheck
