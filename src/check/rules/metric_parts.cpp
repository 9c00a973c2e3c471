// Results hold only sums, so the profiler must compute each part of a metric that needs the single
// instances. Such a part is a counter, and the profiler's traps hold for it.

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/merge.hpp"
#include "check/rules/definitions.hpp"
#include "check/rules/families.hpp"
#include "model/analysis/metric_inputs.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

// The first error of one of the metric's parts, as a finding on the metric.
std::optional<Finding> fault_of_parts(const Symbol& metric, ArchitectureContext& context) {
  Finding finding(Rule::UncollectableMetric, metric.site.definition->expression.span, metric.name);
  for (const MetricInput& input : own_inputs_of_metric(metric, context)) {
    if (input.helper_formula.empty()) continue;
    const Source& formula = context.formulas.emplace_back(make_source({}, input.helper_formula));
    const Symbol& part = context.scope.add_formula(formula);
    for (const Diagnostic& fault :
         merge(check_formula(formula, {{context.scope, part}}, context.target, Purpose::Run))) {
      if (fault.severity != Severity::Error) continue;
      finding.message = fmt::format(
          "'plan' and 'run' cannot collect this: only the profiler sees the instances that {} "
          "needs",
          quote(input.helper_formula));
      finding.notes = {fault.message, fault.help};
      finding.help = "write that part as the profiler needs it";
      return finding;
    }
  }
  return std::nullopt;
}

}  // namespace

void check_metric_parts(const Document& document, const Check& check, Findings& findings) {
  // A plan says the same as an error, and only of the metrics that are asked for.
  if (document.metrics.empty() || starts_collection(check.purpose)) return;
  CounterNames faulty;
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::Error) faulty.insert(finding.counter);
  }
  std::vector<std::string> architectures;
  for (const Counter& metric : document.metrics) append_architectures(metric, architectures);
  sort_architectures(architectures);
  for (const std::string& architecture : architectures) {
    if (!is_targeted(check.target, architecture)) continue;
    ArchitectureContext context(check.target, architecture, &document);
    std::vector<const Symbol*> metrics;
    for (Symbol* symbol : context.scope.defined()) {
      if (symbol->is_metric && symbol->site.document == &document) {
        metrics.push_back(&context.scope.link(*symbol));
      }
    }
    const std::vector<bool> has_error = resting_on(faulty, context.scope);
    for (const Symbol* metric : metrics) {
      if (!metric->resolved || has_error[metric->index]) continue;
      if (std::optional<Finding> finding = fault_of_parts(*metric, context)) {
        finding->architectures = {architecture};
        findings.push_back(std::move(*finding));
      }
    }
  }
}

}  // namespace countercheck
