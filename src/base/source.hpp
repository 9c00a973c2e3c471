#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"

namespace countercheck {

/// Both count from 1; the column counts code points and leaves out a byte-order mark.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// A text with its display name and line index. LF, CRLF and a lone CR each end a line, as they do
/// for rocprofv3, which reads its files in Python's text mode.
struct Source {
  std::string name;
  std::string text;
  std::vector<std::uint32_t> line_starts;
  /// Continuation bytes before each block of the text, so that long lines cost no more.
  std::vector<std::uint32_t> continuations;
  std::vector<std::uint32_t> wide_starts;  ///< Of the code points that take two UTF-16 units.
};

Source make_source(std::string name, std::string text);
Position position_of(const Source& source, std::uint32_t offset);

/// From 1, in UTF-16 units.
std::uint32_t utf16_column_of(const Source& source, std::uint32_t offset);

/// A line without its line end.
Span line_span(const Source& source, std::uint32_t line);
Span line_around(const Source& source, std::uint32_t offset);

/// The line end to use in text that is inserted.
std::string_view line_end_of(const Source& source);

/// Whether the source is UTF-8 text within the size limit. If not, adds one finding that says why.
bool is_readable_text(const Source& source, Diagnostics& diagnostics,
                      std::string_view reader = "rocprofv3");

}  // namespace countercheck
