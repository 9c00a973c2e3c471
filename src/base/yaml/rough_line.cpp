#include "base/yaml/rough_line.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/yaml/scalar_map.hpp"

namespace countercheck {

namespace {

bool is_quote(char c) { return c == '"' || c == '\''; }

struct Key {
  std::string_view name;
  std::size_t colon;
};

// "key:" or "'key':" at `start`.
std::optional<Key> key_at(std::string_view line, std::size_t start) {
  const bool quoted = start < line.size() && is_quote(line[start]);
  const std::size_t begin = start + (quoted ? 1 : 0);
  std::size_t end = begin;
  while (end < line.size() &&
         (is_name_character(line[end]) || line[end] == '-' || line[end] == '/')) {
    ++end;
  }
  if (end == begin || (quoted && line.substr(end, 1) != line.substr(start, 1))) return std::nullopt;
  const std::size_t colon = line.find_first_not_of(' ', end + (quoted ? 1 : 0));
  if (colon == std::string_view::npos || line[colon] != ':') return std::nullopt;
  return Key{line.substr(begin, end - begin), colon};
}

// A key can start only where the line does, and after '{', '[' or ','.
void add_keys(const RoughLine& line, bool is_top_level, std::vector<RoughKey>& keys) {
  const std::string_view text = line.text;
  bool may_be_key = true;
  bool starts_node = true;
  for (std::size_t at = line.indent; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#' && (at == 0 || is_space(text[at - 1]))) return;
    if (is_space(c)) continue;
    if (const auto key = may_be_key ? key_at(text, at) : std::nullopt) {
      keys.push_back({key->name, std::exchange(is_top_level, false)});
      at = key->colon;
      may_be_key = false;
      continue;
    }
    if (starts_node && is_quote(c)) at = quoted_end(text, at).value_or(text.size()) - 1;
    may_be_key = c == '{' || c == '[' || c == ',';
    starts_node = may_be_key;
  }
}

}  // namespace

RoughLine parse_line(std::string_view text) {
  RoughLine line;
  line.text = text;
  while (line.margin < text.size() && (text[line.margin] == ' ' || text[line.margin] == '\t')) {
    ++line.margin;
  }
  for (line.indent = line.margin; line.indent < text.size(); ++line.indent) {
    const char c = text[line.indent];
    if (c != ' ' && c != '\t' && c != '-') break;
    line.starts_item |= c == '-';
  }
  const std::string_view rest = trim(text.substr(line.indent));
  line.is_blank = !line.starts_item && (rest.empty() || rest[0] == '#');
  if (const auto key = key_at(text, line.indent)) {
    line.key = key->name;
    line.key_is_quoted = is_quote(text[line.indent]);
    line.value_start = std::min(text.find_first_not_of(" \t", key->colon + 1), text.size());
  }
  return line;
}

std::vector<RoughKey> rough_keys(std::string_view text) {
  std::vector<RoughKey> keys;
  std::size_t top_margin = std::string_view::npos;
  std::size_t block_indent =
      std::string_view::npos;  // Lines indented more than this are the text of a block.
  for (const auto one : split(text, "\r\n")) {
    const RoughLine line = parse_line(one);
    const std::size_t margin = line.margin;
    if (line.is_blank || (block_indent != std::string_view::npos && margin > block_indent)) {
      continue;
    }
    if (keys.empty()) top_margin = margin;
    add_keys(line, margin <= top_margin, keys);
    const bool opens_block = starts_with(line.value(), "|") || starts_with(line.value(), ">");
    block_indent = opens_block ? line.indent : std::string_view::npos;
  }
  return keys;
}

}  // namespace countercheck
