#include "lsp/wire.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_header_bytes = 1024;
constexpr std::size_t max_message_bytes = 8 * max_input_bytes;  // Escapes make a text grow.

}  // namespace

bool MessageReader::refill() {
  constexpr std::size_t chunk = 1U << 16U;
  buffer_.resize(chunk);
  ssize_t got = 0;
  do {
    got = ::read(descriptor_, buffer_.data(), chunk);
  } while (got < 0 && errno == EINTR);
  buffer_.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  start_ = 0;
  return got > 0;
}

bool MessageReader::has_more(int milliseconds) const {
  pollfd input{descriptor_, POLLIN, 0};
  return start_ < buffer_.size() || ::poll(&input, 1, milliseconds) > 0;
}

// The end of a line, in lower case. `passed` counts the bytes since the last message.
std::optional<std::string> MessageReader::read_line(std::size_t& passed) {
  std::string line;
  while (start_ < buffer_.size() || refill()) {
    const char c = buffer_[start_++];
    ++passed;
    if (passed > max_input_bytes) {
      throw Error(
          fmt::format("limit exceeded: {} MiB of input with no language-server message in it",
                      max_input_bytes >> 20U));
    }
    if (c == '\n') return lower_case(trim(line));
    if (line.size() >= 2 * max_header_bytes) line.erase(0, max_header_bytes);
    line += c;
  }
  return std::nullopt;
}

std::optional<std::string> MessageReader::next() {
  constexpr std::string_view header = "content-length:";
  std::optional<std::uint64_t> length;
  std::size_t passed = 0;
  while (const auto line = read_line(passed)) {
    // The rest of a message that was longer than it said may stand before the header.
    if (const auto at = line->rfind(header); at != std::string::npos) {
      length = parse_decimal(trim(std::string_view(*line).substr(at + header.size())));
    }
    if (!line->empty() || !length || *length > max_message_bytes) continue;
    std::string body;
    while (body.size() < *length && (start_ < buffer_.size() || refill())) {
      const std::size_t count =
          std::min<std::size_t>(*length - body.size(), buffer_.size() - start_);
      body.append(buffer_, start_, count);
      start_ += count;
    }
    if (body.size() == *length) return body;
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
