#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

// Reads the fields of data/*.tsv while compiling, so that a wrong one stops the build.

namespace countercheck {

using namespace std::string_view_literals;

/// "-" and "?" give 0.
constexpr std::uint32_t number_field(std::string_view text) {
  if (text == "-" || text == "?") return 0;
  std::uint32_t value = 0;
  for (const char c : text) {
    if (c < '0' || c > '9') throw std::invalid_argument("a field in data/ is not a number");
    value = value * 10 + static_cast<std::uint32_t>(c - '0');
  }
  return value;
}

/// "-" gives no text.
constexpr std::string_view optional_field(std::string_view text) { return text == "-" ? "" : text; }

/// The position of `text` among the space-separated `choices`, as an enumerator or a bool.
template <typename Choice>
constexpr Choice choice_field(std::string_view text, std::string_view choices) {
  for (int index = 0;; ++index) {
    const auto end = choices.find(' ');
    if (choices.substr(0, end) == text) return static_cast<Choice>(index);
    if (end == std::string_view::npos) {
      throw std::invalid_argument("a field in data/ is none of its choices");
    }
    choices.remove_prefix(end + 1);
  }
}

}  // namespace countercheck
