#pragma once

#include <cstdint>
#include <string_view>

namespace countercheck {

/// A range of bytes, the end exclusive. Lines and columns are worked out only for output.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

constexpr Span make_span(std::size_t begin, std::size_t end) {
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}
constexpr bool operator==(Span a, Span b) { return a.begin == b.begin && a.end == b.end; }
constexpr bool operator<(Span a, Span b) {
  return a.begin != b.begin ? a.begin < b.begin : a.end < b.end;
}
constexpr bool is_empty(Span span) { return span.begin == span.end; }
constexpr std::string_view slice(std::string_view text, Span span) {
  return text.substr(span.begin, span.end - span.begin);
}

}  // namespace countercheck
