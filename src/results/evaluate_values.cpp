#include "results/evaluate_values.hpp"

#include "check/definition_files.hpp"
#include "check/finish.hpp"
#include "check/query.hpp"
#include "model/evaluate/values.hpp"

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
  try {
    outcome.result = evaluate_values(*query.context, *query.symbol, file);
  } catch (const Error& error) {
    report_not_computable(report, formula, make_span(0, formula.size()),
                          CannotCompute(error.what()), settings);
  }
  return outcome;
}

}  // namespace countercheck
