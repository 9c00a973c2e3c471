#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/scope.hpp"
#include "catalog/target.hpp"
#include "evaluate/sums.hpp"
#include "results/timeline.hpp"

namespace countercheck {

/// A counter to show for one timeline.
struct Column {
  std::string name;
  Recipe recipe;
};

/// For each timeline.
using Columns = std::vector<std::vector<Column>>;

/// The target with the timeline's own GPU, if it has one. Throws Error if that leaves the
/// architecture open.
Target target_for(const Timeline& timeline, Target stated);

/// The recorded names that the target does not define. Of each, only the sum is known.
Inputs undefined_series(const Timeline& timeline, const Target& target);

// In these two, `faulty` names the counters whose definitions have errors. Nothing is built on
// them.

/// Every derived counter and metric that the timeline gives exactly. `left_out` gains the faulty
/// ones among them.
std::vector<Column> derivable_columns(const Timeline& timeline, ArchitectureContext& context,
                                      const CounterNames& faulty, CounterNames& left_out);

/// For a resolved symbol. Throws Refusal if the timeline does not give it exactly.
Recipe recipe_for(const Symbol& symbol, const Timeline& timeline, ArchitectureContext& context,
                  const CounterNames& faulty);

/// `no_value` if the dispatch lacks an input.
inline double value_of(const Column& column, const Timeline& timeline, std::size_t dispatch,
                       std::vector<double>& scratch) {
  const auto recorded = [&](std::uint32_t series) {
    return timeline.series[series].values[dispatch];
  };
  return value_of(column.recipe, recorded, scratch);
}

}  // namespace countercheck
