#include "explore/convert/conversion.hpp"

#include "check/definition_files.hpp"
#include "check/output/json_parts.hpp"
#include "explore/convert/convert.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/input/keys.hpp"

namespace countercheck {

namespace {

bool has_nothing(const Conversion& conversion) {
  return conversion.counters.empty() && conversion.metrics.empty() && conversion.built_in == 0;
}

bool lists_metrics(const Document& document) {
  const YamlNode* root = document.yaml.root;
  const YamlNode* section = root != nullptr ? value_at(*root, metrics_root_key) : nullptr;
  const YamlNode* list = section != nullptr ? value_at(*section, "metrics") : nullptr;
  return list != nullptr && !list->children.empty();
}

// In the older format each top-level key is a counter. A file of metrics alone never reaches the
// profiler, so it is the same for every release.
bool writes_metrics(const Conversion& conversion, DefinitionFormat format) {
  return !conversion.metrics.empty() &&
         (format != DefinitionFormat::NameKeyed || conversion.counters.empty());
}

std::string text_of(const Conversion& conversion, DefinitionFormat format) {
  if (!writes_metrics(conversion, format)) return write_definitions(conversion.counters, format);
  if (conversion.counters.empty()) return write_metrics(conversion.metrics);
  return write_definitions(conversion.counters, format) + write_metrics(conversion.metrics);
}

// For what would be lost. If the user turns their rule off, it is left out, and they remain as
// notes.
Diagnostics blocking_errors(const Conversion& conversion, const Document& document,
                            DefinitionFormat format) {
  Diagnostics errors;
  for (const Counter* counter : conversion.faulty) {
    add_blocking_error(errors, Rule::NotConvertible, head_of(*counter->node),
                       "this counter is faulty, and cannot be converted")
        .counter = counter->name.value;
  }
  if (document.metrics.empty() && lists_metrics(document)) {
    add_blocking_error(errors, Rule::NotConvertible, document.metrics_section,
                       "these metrics cannot be read, and so cannot be converted");
  }
  if (!conversion.metrics.empty() && !writes_metrics(conversion, format)) {
    add_blocking_error(
        errors, Rule::NotConvertible, head_of(*conversion.metrics.front()->node),
        "the metrics cannot be converted: ROCm 6.4's format has no place for them beside counters",
        "move the 'countercheck:' section to a file of its own, which serves every release");
  }
  if (has_nothing(conversion) && errors.empty()) {
    add_blocking_error(errors, Rule::NotConvertible, {}, "no counter could be converted");
  }
  return errors;
}

}  // namespace

ConvertOutcome convert_file(NamedText text, const Release& release, Settings settings) {
  const DocumentPtr document = read_document(read_input(std::move(text), Role::Definitions));
  const Conversion conversion = convert(document, *settings.target);
  const DefinitionFormat format = format_of(release);
  ConvertOutcome outcome;
  Report& report = outcome.report;
  report = start_report(*settings.target);
  const YamlDocument* yaml = document->yaml.root != nullptr ? &document->yaml : nullptr;
  for (const FileReport& file : conversion.files) {
    report.files.push_back(finish_report(file, settings, yaml));
    outcome.inputs.push_back(file.source->name);
  }
  if (!has_errors(report)) {
    report.files.push_back(finish_report(
        {conversion.files.front().source, blocking_errors(conversion, *document, format)},
        settings));
  }
  if (has_errors(report) || has_nothing(conversion)) return outcome;

  outcome.text = text_of(conversion, format);
  if (writes_metrics(conversion, format)) outcome.metrics = conversion.metrics.size();
  outcome.counters = conversion.counters.size();
  settings.purpose = Purpose::Run;  // The format is the user's choice, whatever the target reads.
  const DocumentPtr written = read_document("<result>", outcome.text);
  const Report result = check_definition_file(written, role_in(settings, *written), settings);
  outcome.errors_in_result = count(result, Severity::Error);
  return outcome;
}

std::string render_json(const ConvertOutcome& outcome) {
  return report_with(outcome.report, "text", json_text_or_null(outcome.text));
}

}  // namespace countercheck
