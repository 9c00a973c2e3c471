#include "results/compute/evidence.hpp"

#include <algorithm>

#include "model/analysis/known_faults.hpp"

namespace countercheck {

std::vector<Column> find_evidence(const Timeline& timeline, ArchitectureContext& context,
                                  const CounterNames& faulty) {
  std::vector<Column> columns;
  if (!has_counters(timeline)) return columns;
  std::vector<const Symbol*> metrics;
  KnownFaults faults(context.units, context.target.release);
  for (const auto name : clue_metrics) {
    const Symbol* metric = context.scope.resolve_for_metric(name);
    if (metric == nullptr || !metric->resolved) continue;
    // A user's own metric of that name may mean anything.
    const std::vector<const Symbol*> parts = closure_of(*metric);
    const std::vector<KnownFault> errata = faults.of(*metric);
    if (std::none_of(parts.begin(), parts.end(),
                     [](const Symbol* part) { return part->source != nullptr; }) &&
        std::none_of(errata.begin(), errata.end(),
                     [](const KnownFault& one) { return gives_wrong_values(one.erratum->kind); })) {
      metrics.push_back(metric);
    }
  }
  ColumnMaker maker(timeline, context, faulty);
  for (const Symbol* metric : metrics) {
    if (auto column = maker.try_column(*metric, metric->name)) {
      columns.push_back(std::move(*column));
    }
  }
  return columns;
}

}  // namespace countercheck
