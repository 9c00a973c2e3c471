#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace countercheck {

/// All rows of one view of a database, read by column name. Every failure is an Error that names
/// the file.
class SqlRows {
 public:
  SqlRows(const std::string& path, std::string_view view);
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
  std::string path_;
  std::unique_ptr<Query> query_;
};

}  // namespace countercheck
