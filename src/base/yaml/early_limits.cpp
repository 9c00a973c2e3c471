#include "base/yaml/early_limits.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/yaml/rough_line.hpp"
#include "base/yaml/scalar_map.hpp"
#include "base/yaml/token_limited_stream.hpp"
#include "base/yaml/yaml.hpp"

namespace countercheck {
namespace {

// Far above the limit of an expression, even if each character is written as an escape.
constexpr std::size_t surely_too_long = 2'000'000;
constexpr std::size_t no_value_open = std::string_view::npos;

bool is_opening_bracket(char c) { return c == '[' || c == '{'; }

// The key before a colon, if it is 'expression'.
std::optional<Span> expression_key_before(std::string_view text, std::size_t colon) {
  for (const std::string_view key : {"expression", "\"expression\""}) {
    if (ends_with(text.substr(0, colon), key)) return make_span(colon - key.size(), colon + 1);
  }
  return std::nullopt;
}

struct Bracketed {
  std::size_t end = 0;
  std::size_t nodes = 0;  ///< At least so many.
  std::optional<Diagnostic> limit;
};

// yaml-cpp queues the tokens of a bracketed node that could turn out to be a key: of any that does
// not follow a colon.
Bracketed measure_bracketed(std::string_view text, std::size_t begin, bool follows_colon) {
  Bracketed node;
  std::size_t depth = 0;
  std::size_t queue_depth = 0;  // Of the outermost such node that is open; 0 for none.
  std::size_t queued = 0;
  std::optional<Span> expression;
  char previous = follows_colon ? ':' : ',';
  for (node.end = begin; node.end < text.size() && !node.limit; ++node.end) {
    const char c = text[node.end];
    if (is_space(c)) continue;
    if (c == '#' && is_space(text[node.end - 1])) {
      node.end = std::min(text.find('\n', node.end), text.size() - 1);
      expression.reset();
      continue;
    }
    if ((c == '"' || c == '\'') && is_queued_token(previous)) {
      node.end = quoted_end(text, node.end).value_or(text.size()) - 1;
    } else if (is_opening_bracket(c)) {
      ++depth;
      if (queue_depth == 0 && is_queued_token(previous) && previous != ':') queue_depth = depth;
    } else if (c == ']' || c == '}') {
      if (!is_queued_token(previous)) ++node.nodes;  // The last item.
      if (depth == queue_depth) queue_depth = queued = 0;
      if (--depth == 0) break;
    }
    if (is_queued_token(c)) {
      // A comma stands for the item before it, and a colon for the key.
      const bool ends_key = c == ':' && (previous == '"' || text.substr(node.end, 2) == ": ");
      if (c == ',' || ends_key) ++node.nodes;
      if (queue_depth > 0 && ++queued > max_queued_tokens) node.limit = too_many_tokens();
      expression = c == ':' ? expression_key_before(text, node.end) : std::nullopt;
    } else if (expression && node.end - expression->end > surely_too_long) {
      node.limit = expression_too_long(*expression);
    }
    previous = c;
  }
  return node;
}

// What a line holds after its dashes, key, anchor and tag, unless that is a comment.
std::string_view content_of(const RoughLine& line) {
  std::string_view content = trim(line.key.empty() ? line.text.substr(line.indent) : line.value());
  while (starts_with(content, "&") || starts_with(content, "!")) {
    content = trim(content.substr(std::min(content.find(' '), content.size())));
  }
  return starts_with(content, "#") ? "" : content;
}

std::size_t nodes_started_by(const RoughLine& line) {
  std::size_t nodes = line.key.empty() ? 0 : 2;
  for (std::size_t at = line.margin; at < line.indent; ++at) {
    if (line.text[at] == '-' && (at + 1 == line.text.size() || is_space(line.text[at + 1]))) {
      ++nodes;
    }
  }
  return nodes;
}

}  // namespace

Diagnostic too_many_tokens() {
  return make_diagnostic(Rule::LimitExceeded, {},
                         "one node holds over 500,000 brackets, commas and colons");
}

std::optional<Diagnostic> find_limit_early(std::string_view text) {
  if (text.size() < max_queued_tokens) return std::nullopt;
  std::size_t nodes = 0;
  std::size_t value_margin = no_value_open;  // Lines with at least this margin go on with a value.
  std::optional<Span> expression;
  std::size_t length = 0;
  const std::size_t first = starts_with(text, byte_order_mark) ? byte_order_mark.size() : 0;
  for (std::size_t start = first, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const RoughLine line = take_apart(text.substr(start, end - start));
    if (line.is_blank) continue;
    const bool has_key = !line.key.empty();
    std::string_view content = line.text.substr(line.margin);
    if (line.margin < value_margin) {
      nodes += nodes_started_by(line);
      content = content_of(line);
      value_margin = has_key ? line.indent + 1 : line.margin + (line.starts_item ? 1 : 0);
      if (content.empty()) value_margin = no_value_open;
      if (has_key || line.starts_item) expression.reset();
      if (line.key == "expression") {
        expression = make_span(start + line.indent, start + line.value_start);
      }
      length = 0;
      if (!content.empty() && is_opening_bracket(content[0])) {
        const auto bracket = static_cast<std::size_t>(content.data() - text.data());
        const Bracketed node = measure_bracketed(text, bracket, has_key);
        if (node.limit) return node.limit;
        nodes += node.nodes;
        end = std::min(text.find('\n', node.end), text.size());
      }
    }
    if (nodes > max_yaml_nodes) {
      return make_diagnostic(Rule::LimitExceeded, make_span(start, start), too_many_nodes);
    }
    if (expression) length += std::min(content.find('#'), content.size());
    if (expression && length > surely_too_long) return expression_too_long(*expression);
  }
  return std::nullopt;
}

}  // namespace countercheck
