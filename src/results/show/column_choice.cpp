#include "results/show/column_choice.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

int rank_of_column(const RunSummary& run, std::size_t column, bool are_counters_chosen) {
  const Legend& legend = run.columns[column];
  if (legend.origin == Origin::Own) return 0;
  bool is_total = true;
  for (const KernelSummary& kernel : run.kernels) {
    const PooledValue& value = kernel.figures.values[column];
    is_total &= value.pooling == Pooling::Total;
  }
  int rank = 6;
  if (legend.origin == Origin::Standard) {
    rank = is_in_set(legend.name, "@overview") ? 1 : is_total ? 4 : 3;
  }
  if (legend.origin == Origin::Recorded) rank = is_total || !are_counters_chosen ? 5 : 2;
  return is_zero_throughout(run, column) ? rank + 6 : rank;
}

bool is_repetition(const RunSummary& run, std::size_t column) {
  const Legend& legend = run.columns[column];
  // Of a count, people look for the name that they collected, and of a ratio, for the metric.
  const bool is_share = legend.unit == "percent";
  const Origin less_wanted = is_share ? Origin::Recorded : Origin::Standard;
  const auto has_counted = [&](const KernelSummary& kernel) {
    return kernel.figures.values[column].value > 0;
  };
  if (legend.origin != Origin::Derived &&
      (legend.origin != less_wanted ||
       std::none_of(run.kernels.begin(), run.kernels.end(), has_counted))) {
    return false;
  }
  for (std::size_t other = 0; other < run.columns.size(); ++other) {
    const Legend& rival = run.columns[other];
    const bool is_earlier_twin = legend.origin == Origin::Derived && other < column;
    if (((rival.origin == Origin::Derived || rival.origin == legend.origin) && !is_earlier_twin) ||
        rival.unit != legend.unit) {
      continue;
    }
    const auto agrees = [&](const KernelSummary& kernel) {
      const auto& values = kernel.figures.values;
      return values[column].dispatches == values[other].dispatches &&
             !(std::abs(values[column].value - values[other].value) > 1e-6);
    };
    if (std::all_of(run.kernels.begin(), run.kernels.end(), agrees)) return true;
  }
  return false;
}

}  // namespace

bool has_chosen_counters(const RunSummary& run) {
  constexpr std::ptrdiff_t most_chosen = 40;
  return std::count_if(run.columns.begin(), run.columns.end(), [](const Legend& legend) {
           return legend.origin == Origin::Recorded;
         }) <= most_chosen;
}

std::vector<std::size_t> columns_by_interest(const RunSummary& run) {
  const bool are_counters_chosen = has_chosen_counters(run);
  std::vector<int> ranks;
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < run.columns.size(); ++i) {
    ranks.push_back(rank_of_column(run, i, are_counters_chosen));
    order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return ranks[a] < ranks[b]; });
  return order;
}

bool is_zero_throughout(const RunSummary& run, std::size_t column) {
  const auto is_zero = [&](const KernelFigures& figures) {
    return figures.values[column].dispatches == 0 || figures.values[column].value == 0;
  };
  return std::all_of(run.kernels.begin(), run.kernels.end(), [&](const KernelSummary& kernel) {
    return is_zero(kernel.figures) && (!kernel.baseline || is_zero(*kernel.baseline));
  });
}

std::string_view why_left_out(const RunSummary& run, std::size_t column) {
  const Legend& legend = run.columns[column];
  if (legend.origin == Origin::Own) return {};
  if (is_zero_throughout(run, column)) return "0 in every kernel";
  if (legend.origin == Origin::Derived && !legend.erratum.empty()) {
    return "Known to be wrong on this GPU";
  }
  if (ends_with(legend.name, "]") && !has_chosen_counters(run)) {
    return "Single instances, which give no heat map since others are missing";
  }
  return is_repetition(run, column) ? "The same as another column" : "";
}

std::vector<std::size_t> columns_for(const RunSummary& run, const View& view) {
  std::vector<std::size_t> order = columns_by_interest(run);
  if (view.keeps_order) {
    std::sort(order.begin(), order.end());
    return order;
  }
  const auto is_key = [&](std::size_t column) { return run.columns[column].name == view.sort_key; };
  const auto is_hidden = [&](std::size_t column) {
    return !view.has_all_columns && !is_key(column) && !why_left_out(run, column).empty();
  };
  order.erase(std::remove_if(order.begin(), order.end(), is_hidden), order.end());
  std::stable_partition(order.begin(), order.end(), is_key);
  return order;
}

bool is_in_set(std::string_view metric, std::string_view set) {
  const std::vector<MetricSet> sets = metric_sets();
  return std::any_of(sets.begin(), sets.end(), [&](const MetricSet& one) {
    return one.name == set && has_word(one.metrics, metric);
  });
}

}  // namespace countercheck
