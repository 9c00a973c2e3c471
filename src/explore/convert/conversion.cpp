#include "explore/convert/conversion.hpp"

#include "check/output/json_parts.hpp"
#include "explore/convert/convert.hpp"
#include "model/catalog/behaviour.hpp"
#include "project/check.hpp"

namespace countercheck {

namespace {

bool has_nothing(const Conversion& conversion) {
  return conversion.counters.empty() && conversion.built_in == 0;
}

// Once the findings that say why are ignored, these would be lost in silence.
Diagnostics blocking_errors(const Conversion& conversion) {
  Diagnostics errors;
  for (const Counter* counter : conversion.faulty) {
    add_refusal(errors, Rule::NotConvertible, head_of(*counter->node),
                "this counter is faulty, and cannot be converted")
        .counter = counter->name.value;
  }
  if (has_nothing(conversion) && errors.empty()) {
    add_refusal(errors, Rule::NotConvertible, {}, "no counter could be converted");
  }
  return errors;
}

}  // namespace

ConvertOutcome convert_file(NamedText text, const Release& release, Settings settings) {
  const DocumentPtr document = read_document(read_input(std::move(text), Role::Definitions));
  const Conversion conversion = convert(document, *settings.target);
  ConvertOutcome outcome;
  Report& report = outcome.report;
  report = start_report(*settings.target);
  const YamlDocument* yaml = document->yaml.root != nullptr ? &document->yaml : nullptr;
  for (const FileReport& file : conversion.files) {
    report.files.push_back(finish({file, yaml}, settings));
    outcome.inputs.push_back(file.source->name);
  }
  if (!has_errors(report)) {
    report.files.push_back(
        finish({{conversion.files.front().source, blocking_errors(conversion)}}, settings));
  }
  if (has_errors(report) || has_nothing(conversion)) return outcome;

  outcome.text = write_definitions(conversion.counters, format_of(release));
  outcome.counters = conversion.counters.size();
  settings.purpose = Purpose::Run;  // The format is the user's choice, whatever the target reads.
  const Checked result = check_parsed(read_document("<result>", outcome.text), settings);
  outcome.errors_in_result = count(result.file.diagnostics, Severity::Error);
  return outcome;
}

std::string render_json(const ConvertOutcome& outcome) {
  return report_with(outcome.report, "text", json_text_or_null(outcome.text));
}

}  // namespace countercheck
