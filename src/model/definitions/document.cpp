#include "model/definitions/document.hpp"

#include "model/definitions/readers.hpp"
#include "model/input/outline.hpp"
#include "model/input/resemblance.hpp"

namespace countercheck {
namespace {

void report_second_document(Document& document, Span start) {
  const bool loses_counters =
      rough_outline_of(std::string_view(document.source.text).substr(start.begin))
          .has("architectures");
  const bool marked = starts_with(slice(document.source.text, start), "---");
  Diagnostic& diagnostic =
      add(document.diagnostics, Rule::ExtraDocument, start,
          "a second YAML document starts here: the profiler reads only the first",
          marked ? "move its counters into the first document's list"
                 : "indent this line like the first key of the file");
  if (!loses_counters) diagnostic.severity = Severity::Warning;
}

std::set<std::string_view> architectures_of(const std::vector<Counter>& counters) {
  std::set<std::string_view> names;
  for (const Counter& counter : counters) {
    for (const Definition& definition : counter.definitions) {
      for (const Field& name : definition.architectures) names.insert(name.value);
    }
  }
  return names;
}

}  // namespace

DocumentPtr read_document(Input input) {
  if (auto finding = describe_other_kind(input)) {
    input.yaml = {};
    input.faults = {std::move(*finding)};
  }
  auto document = std::make_shared<Document>();
  document->source = std::move(input.source);
  document->yaml = std::move(input.yaml);
  document->diagnostics = std::move(input.faults);
  if (input.kind == InputKind::Xml) document->format = DefinitionFormat::Xml;
  if (document->yaml.root == nullptr) return document;
  if (input.kind == InputKind::NameKeyedDefinitions) {
    document->format = DefinitionFormat::NameKeyed;
    read_name_keyed_definitions(*document);
  } else {
    read_sdk_definitions(*document);
  }
  document->architectures = architectures_of(document->counters);
  if (const auto start = document->yaml.second_document) report_second_document(*document, *start);
  return document;
}

DocumentPtr read_document(std::string name, std::string text) {
  return read_document(read_input({std::move(name), std::move(text)}, Role::Definitions));
}

void append_architectures(const Counter& counter, std::vector<std::string>& architectures) {
  for (const Definition& definition : counter.definitions) {
    for (const Field& name : definition.architectures) architectures.emplace_back(name.value);
  }
}

std::vector<const Document*> pointers_to(const std::vector<DocumentPtr>& documents) {
  std::vector<const Document*> pointers;
  pointers.reserve(documents.size());
  for (const DocumentPtr& document : documents) pointers.push_back(document.get());
  return pointers;
}

std::vector<const Counter*> counters_and_metrics(const Document& document) {
  std::vector<const Counter*> all;
  all.reserve(document.counters.size() + document.metrics.size());
  for (const Counter& counter : document.counters) all.push_back(&counter);
  for (const Counter& metric : document.metrics) all.push_back(&metric);
  return all;
}

}  // namespace countercheck
