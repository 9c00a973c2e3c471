#pragma once

#include <cstddef>
#include <string_view>

#include "base/text.hpp"

namespace countercheck {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline constexpr std::string_view no_break_space = "\u00a0";

struct CodePoint {
  char32_t code = 0;  ///< The byte itself where it is not valid.
  std::size_t length = 1;
  bool valid = true;
};

constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

/// The code point that starts at byte `at`.
constexpr CodePoint decode_utf8(std::string_view text, std::size_t at) {
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead, 1, true};
  const CodePoint invalid{lead, 1, false};
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || at + length > text.size()) return invalid;
  char32_t code = lead & (0xFFU >> (length + 1));
  for (std::size_t i = 1; i < length; ++i) {
    if (!is_continuation(text[at + i])) return invalid;
    code = code << 6U | (static_cast<unsigned char>(text[at + i]) & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return invalid;
  return {code, length, true};
}

inline bool looks_like_utf16(std::string_view text) {
  if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) return true;
  const auto is_ascii = [](char c) { return c > 0 && c < 0x7f; };
  if (text.size() < 4) return false;
  return (is_ascii(text[0]) && text[1] == 0 && is_ascii(text[2]) && text[3] == 0) ||
         (text[0] == 0 && is_ascii(text[1]) && text[2] == 0 && is_ascii(text[3]));
}

}  // namespace countercheck
