#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || is_line_break(c); }

constexpr bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}
constexpr bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether `word` is one of the space-separated `words`.
bool has_word(std::string_view words, std::string_view word);

/// The non-empty pieces between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " ");
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string without_spaces(std::string_view text);

constexpr bool has_wildcard(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

/// '*' matches any text and '?' any one character. Brackets are plain: names hold them.
bool matches_pattern(std::string_view text, std::string_view pattern);

/// The value of text that holds only decimal digits and fits 64 bits.
std::optional<std::uint64_t> parse_decimal(std::string_view text);

template <typename Strings>
std::string join(const Strings& items, std::string_view separator = ", ") {
  std::string joined;
  bool first = true;
  for (const auto& item : items) {
    if (!first) joined += separator;
    joined += item;
    first = false;
  }
  return joined;
}

/// "a, b and c" for a message; a long list ends in "and 12 more".
std::string in_prose(const std::vector<std::string>& items, std::size_t most = 8);

/// "1 error", "2 errors".
std::string pluralize(std::size_t count, std::string_view noun);

/// Text that is safe on a terminal: control characters and invalid bytes become visible escapes.
std::string printable(std::string_view text);

/// A user's text for a message: printable, and cut if long.
std::string truncated(std::string_view text, std::size_t most = 80);

/// `truncated`, in quotes.
std::string quote(std::string_view text);

}  // namespace countercheck
