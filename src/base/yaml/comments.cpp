#include "base/yaml/comments.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace countercheck {
namespace {

std::vector<Span> scalar_texts(const Source& source, const YamlDocument& yaml) {
  std::vector<Span> texts;
  for (const YamlNode& node : yaml.nodes) {
    if (node.kind != YamlKind::Scalar || node.is_alias) continue;
    Span text = node.span;
    // A comment may follow the '>' or '|' of a block.
    if (node.style == YamlStyle::Block) text.begin = line_around(source, text.begin).end;
    if (text.begin < text.end) texts.push_back(text);
  }
  return texts;
}

// For each line, the largest entry or item that starts on it, else the smallest that goes on there.
std::vector<Span> nodes_by_line(const Source& source, const YamlDocument& yaml) {
  const std::size_t lines = source.line_starts.size() + 1;
  std::vector<Span> starting(lines);
  std::vector<Span> continuing(lines);
  const auto note = [&](Span span) {
    const std::uint32_t first = position_of(source, span.begin).line;
    if (span.end > starting[first].end) starting[first] = span;
    const std::uint32_t last = position_of(source, span.end).line;
    for (std::uint32_t line = first + 1; line <= last; ++line) continuing[line] = span;
  };
  // Parents come before their children.
  for (const YamlNode& node : yaml.nodes) {
    const std::size_t step = node.kind == YamlKind::Map ? 2 : 1;
    for (std::size_t i = 0; !node.is_alias && i + step <= node.children.size(); i += step) {
      const Span first = node.children[i]->site;
      note({first.begin, std::max(first.end, node.children[i + step - 1]->site.end)});
    }
  }
  for (std::size_t line = 0; line < lines; ++line) {
    if (is_empty(starting[line])) starting[line] = continuing[line];
  }
  return starting;
}

bool has_content(const Source& source, std::uint32_t line) {
  const auto text = trim(slice(source.text, line_span(source, line)));
  return !text.empty() && text[0] != '#' && text != "---" && text != "-";
}

}  // namespace

std::vector<Span> find_comments(const Source& source, const YamlDocument& yaml) {
  const std::string& text = source.text;
  const std::vector<Span> scalars = scalar_texts(source, yaml);
  auto scalar = scalars.begin();
  std::vector<Span> comments;
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
    while (scalar != scalars.end() && scalar->end <= at) ++scalar;
    if (scalar != scalars.end() && scalar->begin <= at) continue;
    const Span line = line_around(source, static_cast<std::uint32_t>(at));
    comments.push_back(make_span(at, line.end));
    at = line.end;
  }
  return comments;
}

std::vector<Span> subjects_of(const std::vector<Span>& comments, const Source& source,
                              const YamlDocument& yaml) {
  const std::vector<Span> nodes = nodes_by_line(source, yaml);
  const auto last_line = static_cast<std::uint32_t>(source.line_starts.size());
  std::uint32_t first_line = 1;
  while (first_line < last_line && !has_content(source, first_line)) ++first_line;
  std::vector<Span> subjects;
  std::uint32_t line = 1;
  for (const Span comment : comments) {
    line = std::max(line, position_of(source, comment.begin).line);
    while (line < last_line && !has_content(source, line)) ++line;
    const Span whole = line_span(source, line);
    const Span node = is_empty(nodes[line]) ? whole : nodes[line];
    // Findings about the whole file stand at its very start.
    subjects.push_back({line == first_line ? 0 : std::min(node.begin, whole.begin), node.end});
  }
  return subjects;
}

}  // namespace countercheck
