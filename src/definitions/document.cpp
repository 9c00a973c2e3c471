#include "definitions/document.hpp"

#include <algorithm>

#include "definitions/readers.hpp"

namespace countercheck {
namespace {

bool is_xml(std::string_view text) {
  return contains(text, "<metric") && !contains(text, "architectures:");
}

bool is_name_keyed(const YamlNode& root) {
  if (value_at(root, "rocprofiler-sdk") != nullptr) return false;
  const auto entries = entries_of(root);
  return std::any_of(entries.begin(), entries.end(), [](const YamlEntry& entry) {
    return value_at(*entry.value, "architectures") != nullptr;
  });
}

void report_second_document(Document& document, Span start) {
  const bool loses_counters =
      contains(std::string_view(document.source.text).substr(start.begin), "architectures");
  const bool marked = starts_with(slice(document.source.text, start), "---");
  Diagnostic& diagnostic =
      add(document.diagnostics, Rule::ExtraDocument, start,
          "a second YAML document starts here: the profiler reads only the first",
          marked ? "move its counters into the first document's list"
                 : "indent this line like the first key of the file");
  if (!loses_counters) diagnostic.severity = Severity::Warning;
}

}  // namespace

DocumentPtr read_document(std::string name, std::string text) {
  auto document = std::make_shared<Document>();
  document->source = make_source(std::move(name), std::move(text));
  if (is_xml(document->source.text)) {
    document->format = DefinitionFormat::Xml;
    return document;
  }
  document->yaml = parse_yaml(document->source, document->diagnostics);
  const YamlNode* root = document->yaml.root;
  if (root == nullptr) return document;
  if (is_name_keyed(*root)) {
    document->format = DefinitionFormat::NameKeyed;
    read_name_keyed_definitions(*document);
  } else {
    read_sdk_definitions(*document);
  }
  if (const auto start = document->yaml.second_document) report_second_document(*document, *start);
  return document;
}

void append_architectures(const Counter& counter, std::vector<std::string>& architectures) {
  for (const Definition& definition : counter.definitions) {
    for (const Field& name : definition.architectures) architectures.emplace_back(name.value);
  }
}

}  // namespace countercheck
