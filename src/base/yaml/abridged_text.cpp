#include "base/yaml/abridged_text.hpp"

#include <algorithm>
#include <array>

#include "base/diagnostics/span.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr char placeholder = '\xFF';     // No UTF-8 text has it, and no escape gives it.
constexpr std::size_t shortest_cut = 4;  // So that "null" stays.
constexpr std::size_t longest_escape = 10;

// By byte: whether it is mere text in the middle of a scalar of any style, in brackets or not.
constexpr auto is_mere_text = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = ' '; byte < table.size(); ++byte) table[byte] = true;
  for (const char mark : std::string_view(":#'\"\\[]{},?")) {
    table[static_cast<unsigned char>(mark)] = false;
  }
  return table;
}();

// Whether a line that starts outside any bracket surely ends so. A quote, a comment or a tag could
// hide the one that closes.
bool closes_its_brackets(std::string_view line) {
  int depth = 0;
  for (const char c : line) {
    if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      depth = std::max(depth - 1, 0);
    } else if (depth > 0 && (c == '\'' || c == '"' || c == '#' || c == '!')) {
      return false;
    }
  }
  return depth == 0;
}

// What can be cut from a line of the text; mostly nothing.
Span cut_of(std::string_view text, Span line, bool may_be_in_brackets) {
  const auto can_go = [&](char c) {
    return is_mere_text[static_cast<unsigned char>(c)] || (c == ',' && !may_be_in_brackets);
  };
  std::size_t end = line.end;
  if (end > line.begin && text[end - 1] == '\r') --end;
  if (end > line.begin && (text[end - 1] == '\'' || text[end - 1] == '"')) --end;
  while (end > line.begin && text[end - 1] == ' ') --end;
  std::size_t space = end;
  while (space > line.begin && can_go(text[space - 1])) --space;
  while (space + 1 < end && (text[space] != ' ' || !is_name_character(text[space + 1]))) ++space;
  const std::size_t begin = space + 2;
  if (begin + shortest_cut > end) return {};
  const bool may_be_no_scalar =
      text[line.begin] == '%' || slice(text, line).find('#') != std::string_view::npos;
  const Span before = make_span(begin - std::min(begin, longest_escape), begin);
  const bool may_be_in_escape = slice(text, before).find('\\') != std::string_view::npos;
  return may_be_no_scalar || may_be_in_escape ? Span{} : make_span(begin, end);
}

std::vector<AbridgedText::Cut>::const_iterator first_cut_from(const AbridgedText& abridged,
                                                              std::size_t offset) {
  return std::partition_point(abridged.cuts.begin(), abridged.cuts.end(),
                              [&](const AbridgedText::Cut& cut) { return cut.at < offset; });
}

}  // namespace

AbridgedText abridge(std::string_view whole) {
  AbridgedText abridged;
  abridged.text.reserve(whole.size());
  std::size_t copied = 0;
  bool may_be_in_brackets = false;
  const std::size_t first = starts_with(whole, byte_order_mark) ? byte_order_mark.size() : 0;
  for (std::size_t begin = first, end = 0; begin < whole.size(); begin = end + 1) {
    end = std::min(whole.find('\n', begin), whole.size());
    const Span line = make_span(begin, end);
    may_be_in_brackets = may_be_in_brackets || !closes_its_brackets(slice(whole, line));
    const Span cut = cut_of(whole, line, may_be_in_brackets);
    if (is_empty(cut)) continue;
    abridged.text += whole.substr(copied, cut.begin - copied);
    abridged.cuts.push_back(
        {static_cast<std::uint32_t>(abridged.text.size()), cut.begin, cut.end - cut.begin});
    abridged.text += placeholder;
    copied = cut.end;
  }
  abridged.text += whole.substr(copied);
  return abridged;
}

std::size_t offset_in_whole(const AbridgedText& abridged, std::size_t offset) {
  const auto next = first_cut_from(abridged, offset);
  if (next == abridged.cuts.begin()) return offset;
  const AbridgedText::Cut& last = *(next - 1);
  return last.begin + last.length + (offset - last.at - 1);
}

std::string restore_scalar(const AbridgedText& abridged, std::string_view whole, std::size_t offset,
                           std::string_view value) {
  std::size_t at = value.find(placeholder);
  if (at == std::string_view::npos) return std::string(value);
  std::string restored;
  for (auto cut = first_cut_from(abridged, offset); at != std::string_view::npos; ++cut) {
    restored.append(value.substr(0, at)).append(whole.substr(cut->begin, cut->length));
    value.remove_prefix(at + 1);
    at = value.find(placeholder);
  }
  restored += value;
  return restored;
}

}  // namespace countercheck
