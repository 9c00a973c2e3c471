// For text that has no YAML tree, because it is malformed or half typed.
#pragma once

#include <string_view>
#include <vector>

namespace countercheck {

/// A line of block YAML, "  - key: value", in its parts. Offsets count from the line's start.
struct RoughLine {
  std::string_view text;
  std::size_t margin = 0;  ///< The blanks at its start.
  std::size_t indent = 0;  ///< Of what follows any dash.
  bool starts_item = false;
  bool is_blank = false;  ///< Empty, or only a comment.
  std::string_view key;   ///< Without its quotes; empty if the line has none.
  bool key_is_quoted = false;
  std::size_t value_start = 0;  ///< Only with a key.

  std::string_view value() const { return key.empty() ? "" : text.substr(value_start); }
};

RoughLine parse_line(std::string_view line);

struct RoughKey {
  std::string_view name;
  bool is_top_level;
};

/// The words that stand where YAML has keys, in block and in flow style. Comments, quoted text and
/// the lines of a '|' or '>' block have none.
std::vector<RoughKey> rough_keys(std::string_view text);

}  // namespace countercheck
