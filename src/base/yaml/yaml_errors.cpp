#include "base/yaml/yaml_errors.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/yaml/rough_line.hpp"
#include "base/yaml/scalar_map.hpp"

namespace countercheck {
namespace {

constexpr auto npos = std::string_view::npos;

struct Cause {
  Span span;
  std::string what;
  std::string help;
};

Span one_byte(std::size_t at) { return make_span(at, at + 1); }

// A rough line with offsets into the whole text.
struct PlacedLine {
  Span whole;
  std::size_t key;
  std::size_t value;  // npos if the line has no plain "key:".
  std::string_view name;
};

PlacedLine line_of(const Source& source, std::uint32_t number) {
  const Span whole = line_span(source, number);
  const RoughLine line = parse_line(slice(source.text, whole));
  const bool has_key = !line.key.empty() && !line.key_is_quoted;
  return {whole, whole.begin + line.indent, has_key ? whole.begin + line.value_start : npos,
          line.key};
}

// A quote that was left open pairs up with the next one, far from the fault.
std::optional<Cause> bad_quote(std::string_view text, const PlacedLine& line) {
  if (text[line.value] != '"' && text[line.value] != '\'') return std::nullopt;
  const auto end = quoted_end(text, line.value);
  if (end) {
    const auto next = text.find_first_not_of(" \t", *end);
    if (next == npos || contains("\r\n#,]}", text.substr(next, 1))) return std::nullopt;
  }
  if (!end || *end > line.whole.end) {
    return Cause{one_byte(line.value), "this quote is not closed", "add the closing quote"};
  }
  return Cause{one_byte(*end - 1), "this quote ends the text, but more follows",
               text[line.value] == '"' ? "write \\\" for a quote inside double quotes"
                                       : "write '' for a quote inside single quotes"};
}

// Names such as SQ_WAVES:device=0, gfx942:xnack- and URLs hold a colon too, but are no such words.
std::optional<Cause> missing_space(std::string_view text, const PlacedLine& line) {
  const auto is_key_character = [](char c) { return is_lower_case(c) || c == '_' || c == '-'; };
  const auto value = text.substr(line.value);
  if (text[line.value - 1] != ':' || starts_with(value, "//") ||
      !std::all_of(line.name.begin(), line.name.end(), is_key_character)) {
    return std::nullopt;
  }
  if (starts_with(value, no_break_space)) {
    return Cause{one_byte(line.value - 1), "a no-break space (U+00A0) follows this colon",
                 "type a plain space"};
  }
  return Cause{one_byte(line.value - 1), "there is no space after this colon",
               "write '" + truncated(line.name) + ": …'"};
}

std::optional<Cause> cause_in_earlier_line(const Source& source, std::uint32_t last) {
  // Each line may cost a search through the file, so only the nearest ones are tried.
  constexpr std::uint32_t most_lines = 200;
  std::size_t text_indent = npos;  // Lines indented more than this go on with a value above.
  for (std::uint32_t number = last > most_lines ? last - most_lines : 1; number <= last; ++number) {
    const PlacedLine line = line_of(source, number);
    const std::size_t indent = line.key - line.whole.begin;
    if (line.key == line.whole.end || (text_indent != npos && indent > text_indent)) continue;
    const bool has_text =
        line.value < line.whole.end && !contains("#&!", source.text.substr(line.value, 1));
    text_indent = has_text ? indent : npos;
    if (!has_text) continue;
    if (auto cause = missing_space(source.text, line)) return cause;
    if (auto cause = bad_quote(source.text, line)) return cause;
  }
  return std::nullopt;
}

std::optional<Cause> unclosed_bracket(std::string_view text, std::size_t offset) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < offset; ++at) {
    if (text[at] == '#' && (at == 0 || is_space(text[at - 1]))) {
      at = std::min(text.find_first_of("\r\n", at), offset - 1);
    }
    if (text[at] == '[' || text[at] == '{') open.push_back(at);
    if ((text[at] == ']' || text[at] == '}') && !open.empty()) open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  const auto inside = slice(text, make_span(open.back(), offset));
  const auto call = inside.find('(');
  if (call != npos && inside.find('[', call) != npos && inside.find_first_of("\"'\n") > call) {
    return Cause{one_byte(open.back() + inside.find('[', call)),
                 "inside brackets, unquoted text cannot hold commas and brackets",
                 "put the whole value in quotes"};
  }
  const bool list = text[open.back()] == '[';
  return Cause{one_byte(open.back()), list ? "this '[' is not closed" : "this '{' is not closed",
               std::string(list ? "add the ']'" : "add the '}'") +
                   "; inside brackets, quote any text that holds a comma, colon or bracket"};
}

std::optional<Cause> cause_in_line(const Source& source, std::uint32_t number) {
  const PlacedLine line = line_of(source, number);
  const std::string_view text = std::string_view(source.text).substr(0, line.whole.end);
  const auto tab = text.find('\t', line.whole.begin);
  if (tab < line.key) {
    return Cause{one_byte(tab), "this line is indented with a tab", "indent with spaces"};
  }
  if (line.value >= text.size() || contains("\"'[{", text.substr(line.value, 1))) return {};
  const auto colon = ends_with(text, ":") ? text.size() - 1 : text.find(": ", line.value);
  if (colon == npos) return std::nullopt;
  return Cause{one_byte(colon), "unquoted text cannot hold this colon",
               "put the whole value in quotes"};
}

Cause find_cause(const Source& source, std::uint32_t offset, std::string_view complaint) {
  const std::uint32_t number = position_of(source, offset).line;
  if (auto cause = cause_in_earlier_line(source, number)) return *cause;
  if (contains(complaint, "flow not found")) {
    if (auto cause = unclosed_bracket(source.text, offset)) return *cause;
  }
  if (auto cause = cause_in_line(source, number)) return *cause;

  const Span here{offset, std::max(offset, line_span(source, number).end)};
  if (contains(complaint, "anchor is not defined")) {
    return {here, "this alias has no anchor before it",
            "put '&name' on an earlier node, or quote text that starts with '*'"};
  }
  if (contains(complaint, "illegal map value") || contains(complaint, "illegal block entry") ||
      contains(complaint, "not found")) {
    const PlacedLine line = line_of(source, number);
    return {make_span(line.key, line.whole.end), "this line does not fit the ones above it",
            "line up the keys of one entry, and check the line above for a missing colon"};
  }
  return {here, truncated(complaint), ""};
}

}  // namespace

std::string advice_on_colon(std::string_view rest) {
  return starts_with(rest, no_break_space)
             ? "a no-break space (U+00A0) follows the colon: type a plain one"
             : "put a space after the colon";
}

void report_yaml_error(const Source& source, std::uint32_t offset, std::string_view complaint,
                       Diagnostics& diagnostics) {
  Cause cause = find_cause(source, offset, complaint);
  add(diagnostics, Rule::YamlSyntax, cause.span, "malformed YAML: " + cause.what,
      std::move(cause.help));
}

}  // namespace countercheck
