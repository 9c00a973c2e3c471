#include "source/early_limits.hpp"

#include <algorithm>

#include "source/rough_line.hpp"
#include "source/yaml.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

// Far above the limit of an expression, even if each character is written as an escape.
constexpr std::size_t surely_too_long = 2'000'000;
constexpr std::size_t no_value_open = std::string_view::npos;

}  // namespace

std::optional<Diagnostic> find_limit_early(std::string_view text) {
  if (text.size() < surely_too_long) return std::nullopt;
  std::size_t nodes = 0;
  std::size_t value_indent = no_value_open;  // Deeper lines go on with the text after a key.
  std::optional<Span> expression;
  std::size_t length = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const RoughLine line = take_apart(text.substr(start, end - start));
    if (line.is_blank) continue;
    std::string_view content = trim(line.text);
    if (value_indent == no_value_open || line.text.find_first_not_of(" \t") <= value_indent) {
      nodes += (line.starts_item ? 1 : 0) + (line.key.empty() ? 0 : 2);
      content = trim(line.value());
      value_indent =
          content.empty() || contains("#&!", content.substr(0, 1)) ? no_value_open : line.indent;
      expression.reset();
      if (line.key == "expression") {
        expression = make_span(start + line.indent, start + line.value_start);
      }
      length = 0;
    }
    if (nodes > max_yaml_nodes) {
      return make_diagnostic(Rule::LimitExceeded, make_span(start, start),
                             "the YAML has over 2 million nodes");
    }
    if (expression) length += std::min(content.find('#'), content.size());
    if (expression && length > surely_too_long) {
      return make_diagnostic(Rule::LimitExceeded, *expression,
                             "the expression is longer than 100,000 characters",
                             "split it into several counters");
    }
  }
  return std::nullopt;
}

}  // namespace countercheck
