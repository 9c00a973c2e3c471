#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper_case(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower_case(c) || is_upper_case(c); }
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

/// A view of a constant array of words, such as the keys of a map.
class WordList {
 public:
  template <std::size_t size>
  constexpr WordList(const std::string_view (&words)[size]) : first_(words), last_(words + size) {}

  const std::string_view* begin() const { return first_; }
  const std::string_view* end() const { return last_; }
  std::vector<std::string_view> to_vector() const { return {first_, last_}; }

 private:
  const std::string_view* first_;
  const std::string_view* last_;
};

bool is_one_of(std::string_view word, WordList words);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// Whether `word` is one of the space-separated `words`, as in a field of the tables in data/.
bool has_word(std::string_view words, std::string_view word);

/// The non-empty pieces between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " ");

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string without_spaces(std::string_view text);

constexpr bool has_wildcard(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

/// '*' matches any text and '?' any one character. Brackets are plain: names hold them.
bool matches_pattern(std::string_view text, std::string_view pattern);

/// The value of text that holds only decimal digits and fits 64 bits.
std::optional<std::uint64_t> parse_decimal(std::string_view text);
/// The same, but also 7.0, as a spreadsheet or pandas may write 7.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string join(const std::vector<std::string_view>& items, std::string_view separator = ", ");

/// "a, b and c" for a message; a long list ends in "and 12 more".
std::string in_prose(const std::vector<std::string>& items, std::size_t most = 8);

/// A word in lower case without its plural ending: "wave" for "waves", "miss" for "misses".
std::string_view singular(std::string_view word);

/// "1 error", "2 errors".
std::string pluralize(std::size_t count, std::string_view noun);

/// Text that is safe on a terminal: control characters and invalid bytes become visible escapes.
std::string printable(std::string_view text);

/// A user's text for a message: printable, and cut if long.
std::string truncated(std::string_view text, std::size_t most = 80);

/// `truncated`, in quotes.
std::string quote(std::string_view text);

/// Cells on a terminal: none for a combining mark, two for East Asian text and emoji.
std::size_t display_width(std::string_view text);

/// `truncated`, with each run of white space as one space.
std::string on_one_line(std::string_view text, std::size_t most);

/// Eight hex digits. They go into the names of results, so they must stay the same in every
/// release.
std::string short_hash(std::string_view text);

}  // namespace countercheck
