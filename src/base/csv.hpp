#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_source.hpp"
#include "base/text.hpp"

namespace countercheck {

/// Reads a CSV file of any size, row by row, as the profiler or a spreadsheet wrote it: with
/// commas, semicolons or tabs, any line ends and quoting, a byte-order mark, and empty rows. Every
/// failure is an Error that names the file and the line.
class CsvReader {
 public:
  /// Reads up to the header: the first row with a column that is called like one of the
  /// `landmarks`.
  CsvReader(std::string path, ByteSource bytes, std::initializer_list<std::string_view> landmarks);

  const std::string& path() const { return path_; }
  char separator() const { return separator_; }

  /// In lower case.
  const std::vector<std::string>& columns() const { return columns_; }
  /// As they are written.
  const std::vector<std::string>& headings() const { return headings_; }
  std::optional<std::size_t> find_column(std::string_view name) const;
  std::size_t column(std::string_view name) const;

  /// Moves to the next row that is not empty. False at the end.
  bool next();

  /// A field of the current row; valid until `next`.
  std::string_view operator[](std::size_t column) const { return trim(fields_[column]); }

  /// Whether the current row has its line end. The last one lacks it if the writer was killed.
  bool row_is_terminated() const { return terminated_; }

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  bool refill();
  bool read_record(char*& begin, char*& end);
  void split_record(char* begin, char* end);

  std::string path_;
  ByteSource bytes_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t filled_ = 0;
  std::size_t consumed_ = 0;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  char separator_ = ',';
  char line_end_ = '\n';
  bool terminated_ = true;
  std::vector<std::string> columns_;
  std::vector<std::string> headings_;
  std::vector<std::string_view> fields_;  // Trimmed when asked for, since most never are.
};

}  // namespace countercheck
