#include "results/evaluate_values.hpp"

#include "check/definition_files.hpp"
#include "check/finish.hpp"
#include "check/query.hpp"
#include "model/evaluate/values.hpp"
#include "results/compute/plausibility.hpp"

namespace countercheck {

ValuesOutcome evaluate_on_values(const std::string& formula, const ValuesFile& file,
                                 Settings settings) {
  settings.purpose = Purpose::Evaluation;
  settings.severities[Rule::UnreducedRatio] =
      std::nullopt;  // Each instance is shown, and none is summed.
  ValuesOutcome outcome{start_report(*settings.target), std::nullopt};
  Report& report = outcome.report;
  const Settings for_values = with_target(settings, target_for_values(*settings.target));
  Report own;
  const ResolvedQuery query = std::move(
      resolve_query(formula, for_values.target->architectures, for_values, own, inputs_of(file))
          .front());
  NeededCounters needed{{only_architecture(*for_values.target)}};
  if (query.symbol != nullptr) add_needed(needed, *query.symbol);
  check_extras(report, settings, &needed);
  report.files.insert(report.files.end(), own.files.begin(), own.files.end());
  if (!require_resolved(query, settings, report) || has_errors(report)) return outcome;
  // A formula has had the rules' findings on what it uses.
  if (query.symbol->source == nullptr) {
    KnownFaults faults(query.context->units, settings.target->release);
    Diagnostics notes;
    note_known_wrong(*query.symbol, faults, query.context->scope.architecture(), notes);
    for (Diagnostic& note : notes) note.span = make_span(0, formula.size());
    report_on_argument(report, formula, std::move(notes), settings);
  }
  try {
    outcome.result = evaluate_values(*query.context, *query.symbol, file);
  } catch (const Error& error) {
    report_not_computable(report, formula, make_span(0, formula.size()),
                          CannotCompute(error.what()), settings);
  }
  return outcome;
}

}  // namespace countercheck
