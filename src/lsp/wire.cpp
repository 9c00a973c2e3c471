#include "lsp/wire.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_header_bytes = 1024;
constexpr std::size_t max_message_bytes = 8 * max_input_bytes;  // Escapes make a text grow.

// The end of a line, in lower case. `passed` counts the bytes since the last message.
std::optional<std::string> read_line(std::FILE* input, std::size_t& passed) {
  std::string line;
  for (int c = 0; (c = std::getc(input)) != EOF;) {
    ++passed;
    if (passed > max_input_bytes) {
      throw Error(
          fmt::format("limit exceeded: {} MiB of input with no language-server message in it",
                      max_input_bytes >> 20U));
    }
    if (c == '\n') return lower_case(trim(line));
    if (line.size() >= 2 * max_header_bytes) line.erase(0, max_header_bytes);
    line += static_cast<char>(c);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> read_message(std::FILE* input) {
  constexpr std::string_view header = "content-length:";
  std::optional<std::uint64_t> length;
  std::size_t passed = 0;
  while (const auto line = read_line(input, passed)) {
    // The rest of a message that was longer than it said may stand before the header.
    if (const auto at = line->rfind(header); at != std::string::npos) {
      length = parse_decimal(trim(std::string_view(*line).substr(at + header.size())));
    }
    if (!line->empty() || !length || *length > max_message_bytes) continue;
    std::string body(*length, '\0');
    if (std::fread(body.data(), 1, body.size(), input) == body.size()) return body;
  }
  return std::nullopt;
}

std::string frame(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::uint32_t offset_of(const Source& source, std::uint64_t line, std::uint64_t character) {
  if (line >= source.line_starts.size()) return static_cast<std::uint32_t>(source.text.size());
  const Span span = line_span(source, static_cast<std::uint32_t>(line + 1));
  std::size_t at = line == 0 ? 0 : span.begin;
  for (std::uint64_t units = 0; units < character && at < span.end;) {
    const CodePoint point = decode_utf8(source.text, at);
    units += point.length == 4 ? 2 : 1;
    at += point.length;
  }
  return std::max(static_cast<std::uint32_t>(at), span.begin);
}

ProtocolPosition protocol_position(const Source& source, std::uint32_t offset) {
  const Position position = position_of(source, offset);
  // An editor that sends a byte-order mark counts it.
  const std::uint32_t mark = position.line == 1 && source.line_starts.front() > 0 ? 1 : 0;
  return {position.line - 1, utf16_column_of(source, offset) - 1 + mark};
}

}  // namespace countercheck
