#include "base/text_table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace countercheck {

std::string aligned(const TableRows& rows, std::string_view indent, std::size_t first_number) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string out;
  for (const auto& row : rows) {
    out += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      out.append(i < first_number ? row[i] + padding : padding + row[i]).append("  ");
    }
    out.erase(out.find_last_not_of(' ') + 1).push_back('\n');
  }
  return out;
}

}  // namespace countercheck
