#include "base/yaml/scalar_map.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

bool is_quoted(const YamlNode& scalar) {
  return scalar.style == YamlStyle::SingleQuoted || scalar.style == YamlStyle::DoubleQuoted;
}

std::size_t content_start(std::string_view text, const YamlNode& scalar) {
  if (scalar.style == YamlStyle::Block) {
    return std::min(text.find_first_of("\r\n", scalar.span.begin), text.size());
  }
  return scalar.span.begin + (is_quoted(scalar) ? 1 : 0);
}

bool is_verbatim(std::string_view text, std::size_t start, const YamlNode& scalar) {
  return text.substr(start, scalar.value.size()) == scalar.value &&
         (!is_quoted(scalar) || start + scalar.value.size() + 1 == scalar.span.end);
}

std::size_t escape_length(char letter) {
  if (letter == 'x') return 4;
  if (letter == 'u') return 6;
  return letter == 'U' ? 10 : 2;
}

// Walks the value and the source together. Folding only ever changes white space, so the other
// characters pair up in order. Calls `visit(source span)` once for each byte of the value.
template <typename Visit>
void walk(std::string_view text, const YamlNode& scalar, Visit visit) {
  const std::string_view value = scalar.value;
  const bool escapes = scalar.style == YamlStyle::DoubleQuoted;
  const auto peek = [&](std::size_t offset) { return offset < text.size() ? text[offset] : '\0'; };
  std::size_t at = content_start(text, scalar);
  for (std::size_t i = 0; i < value.size();) {
    const bool blank = is_space(value[i]);
    if (escapes && peek(at) == '\\' && is_line_break(peek(at + 1))) {
      for (++at; is_space(peek(at));) ++at;
      continue;
    }
    if (!blank && is_space(peek(at))) {
      ++at;
      continue;
    }
    std::size_t taken = blank && !is_space(peek(at)) ? 0 : 1;
    std::size_t given = 1;
    if (escapes && peek(at) == '\\') {
      taken = escape_length(peek(at + 1));
      given = decode_utf8(value, i).length;
    } else if (scalar.style == YamlStyle::SingleQuoted && value[i] == '\'') {
      taken = 2;
    }
    const std::size_t end = std::min(at + taken, text.size());
    for (std::size_t k = 0; k < given; ++k) visit(make_span(at, end), blank);
    at = end;
    i += given;
  }
}

}  // namespace

std::optional<std::uint32_t> quoted_end(std::string_view text, std::size_t open) {
  const char mark = text[open];
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    if (mark == '"' ? text[at] == '\\' : text[at] == '\'' && text.substr(at + 1, 1) == "'") {
      ++at;
    } else if (text[at] == mark) {
      return static_cast<std::uint32_t>(at + 1);
    }
  }
  return std::nullopt;
}

std::optional<std::uint32_t> scalar_end(std::string_view text, const YamlNode& scalar) {
  if (is_quoted(scalar)) return quoted_end(text, scalar.span.begin);
  auto end = static_cast<std::uint32_t>(content_start(text, scalar));
  if (scalar.style == YamlStyle::Plain && is_verbatim(text, end, scalar)) {
    return end + static_cast<std::uint32_t>(scalar.value.size());
  }
  walk(text, scalar, [&](Span byte, bool blank) { end = blank ? end : byte.end; });
  return end;
}

ScalarMap::ScalarMap(std::string_view text, const YamlNode& scalar)
    : whole_(scalar.span), start_(static_cast<std::uint32_t>(content_start(text, scalar))) {
  if (is_verbatim(text, start_, scalar)) return;
  bytes_.reserve(scalar.value.size());
  walk(text, scalar, [&](Span byte, bool /*blank*/) { bytes_.push_back(byte); });
}

Span ScalarMap::to_source(Span in_value) const {
  Span span{start_ + in_value.begin, start_ + in_value.end};
  if (!bytes_.empty()) {
    span.begin = in_value.begin < bytes_.size() ? bytes_[in_value.begin].begin : bytes_.back().end;
    span.end = is_empty(in_value) ? span.begin : bytes_[in_value.end - 1].end;
  }
  return {std::min(span.begin, whole_.end), std::min(span.end, whole_.end)};
}

}  // namespace countercheck
