#include "results/compute/doubts.hpp"

#include <algorithm>
#include <map>

namespace countercheck {

Diagnostic& add_doubt(Doubts& doubts, std::string message, std::set<std::string> names,
                      std::set<std::uint32_t> kernels) {
  doubts.push_back({make_diagnostic(Rule::ImplausibleValue, {}, std::move(message)),
                    std::move(names), std::move(kernels)});
  return doubts.back().finding;
}

SharedDoubts on_columns(const Doubts& doubts, const Timeline& timeline,
                        const std::vector<Column>& columns) {
  SharedDoubts merged;
  std::map<std::string_view, std::shared_ptr<Doubt>> by_cause;
  for (const Doubt& doubt : doubts) {
    std::shared_ptr<Doubt>& kept = by_cause[doubt.finding.cause];
    if (!kept) merged.push_back(kept = std::make_shared<Doubt>(doubt));
    kept->names.insert(doubt.names.begin(), doubt.names.end());
    kept->kernels.insert(doubt.kernels.begin(), doubt.kernels.end());
    const auto is_doubted = [&](std::uint32_t index) {
      return doubt.names.count(timeline.series[index].name) > 0;
    };
    for (const Column& column : columns) {
      const auto inputs = series_of(column.recipe);
      if (std::any_of(inputs.begin(), inputs.end(), is_doubted)) {
        kept->names.insert(column.legend.name);
      }
    }
  }
  return merged;
}

}  // namespace countercheck
