#include "explore/convert/convert.hpp"

#include <algorithm>
#include <set>

#include "base/yaml/comments.hpp"

namespace countercheck {
namespace {

void report_unread_parts(const Document& document, Diagnostics& diagnostics) {
  const auto report = [&](const YamlNode* map, std::string_view key) {
    const YamlNode* value = map != nullptr ? value_at(*map, key) : nullptr;
    if (value == nullptr || (value->children.empty() && value->value.empty())) return;
    add(diagnostics, Rule::NotConvertible, head_of(*value),
        quote(key) + " is left out: no profiler reads it from such a file");
  };
  report(value_at(*document.yaml.root, "rocprofiler-sdk"), "firmware_restrictions");
  for (const Counter& counter : document.counters) report(counter.node, "properties");
  if (const auto comments = find_comments(document.source, document.yaml); !comments.empty()) {
    add(diagnostics, Rule::NotConvertible, comments.front(),
        "comments are not carried over: the file has " + std::to_string(comments.size()));
  }
}

bool is_faulty(const Counter& counter) {
  const auto is_broken = [](const Definition& definition) { return definition.broken; };
  return !counter.name || counter.incomplete ||
         std::any_of(counter.definitions.begin(), counter.definitions.end(), is_broken);
}

}  // namespace

Conversion convert(const DocumentPtr& document, const Target& target) {
  if (document->format == DefinitionFormat::Xml && document->diagnostics.empty()) {
    return convert_xml(document, target);
  }
  Conversion conversion;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  Diagnostics diagnostics;
  for (const Diagnostic& diagnostic : document->diagnostics) {
    // The output gets a root and descriptions whether the input has them or not.
    const bool mended = (diagnostic.rule == Rule::MissingRoot && !document->counters.empty()) ||
                        diagnostic.rule == Rule::MissingDescription;
    if (!mended) diagnostics.push_back(diagnostic);
  }
  if (document->yaml.root != nullptr) report_unread_parts(*document, diagnostics);
  for (const Counter& counter : document->counters) {
    if (is_faulty(counter)) {
      conversion.faulty.push_back(&counter);
      continue;
    }
    for (const Definition& definition : counter.definitions) {
      for (const Field& architecture : definition.architectures) {
        if (seen.emplace(counter.name.value, architecture.value).second) {
          add_draft(conversion.counters, counter, definition, architecture.value);
        } else {
          add(diagnostics, Rule::NotConvertible, architecture.span,
              quote(counter.name.value) +
                  " is already defined for this architecture, so this definition is left out");
        }
      }
    }
  }
  for (const Counter& metric : document->metrics) {
    (is_faulty(metric) ? conversion.faulty : conversion.metrics).push_back(&metric);
  }
  sort_and_deduplicate(diagnostics);
  conversion.files.push_back({{document, &document->source}, std::move(diagnostics)});
  return conversion;
}

}  // namespace countercheck
