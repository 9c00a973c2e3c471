#include "model/evaluate/recipe.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace countercheck {
namespace {

double sum_of_part(InstancePart& part, const std::vector<Series>& series, std::size_t dispatch,
                   const std::vector<double>& steps) {
  part.arrays.clear();
  for (const auto [is_series, index] : part.inputs) {
    if (is_series && std::isnan(series[index].values[dispatch])) return no_value;
    part.arrays.push_back(is_series ? instances_of(series[index], dispatch) : &steps[index]);
  }
  const double* records = run(part.program, part.arrays.data(), part.program.memory.data());
  return std::accumulate(records, records + part.program.result.count, 0.0);
}

}  // namespace

std::vector<std::uint32_t> series_of(const Recipe& recipe) {
  std::vector<std::uint32_t> used;
  for (const Recipe::Step& step : recipe.steps) {
    if (step.kind == NodeKind::Name) used.push_back(step.left);
  }
  for (const auto& part : recipe.parts) {
    for (const auto [is_series, index] : part->inputs) {
      if (is_series) used.push_back(index);
    }
  }
  return used;
}

bool compute_steps(const Recipe& recipe, const std::vector<Series>& series, std::size_t dispatch,
                   std::vector<double>& steps) {
  if (steps.size() < recipe.steps.size()) steps.resize(recipe.steps.size());
  double* value = steps.data();
  for (const Recipe::Step& step : recipe.steps) {
    if (step.kind == NodeKind::Name) {
      *value = series[step.left].values[dispatch];
    } else if (step.kind == NodeKind::Number) {
      *value = step.number;
    } else if (step.kind == NodeKind::Reduce) {
      *value = sum_of_part(*recipe.parts[step.left], series, dispatch, steps);
    } else {
      *value = apply(step.kind, steps[step.left], steps[step.right]);
    }
    if (!std::isfinite(*value)) return false;
    ++value;
  }
  return true;
}

double value_of(const Recipe& recipe, const std::vector<Series>& series, std::size_t dispatch,
                std::vector<double>& scratch) {
  if (!compute_steps(recipe, series, dispatch, scratch)) return no_value;
  const auto divides_by_zero = [&](const Recipe::Step& step) {
    return step.kind == NodeKind::Divide && scratch[step.right] == 0;
  };
  if (recipe.needs_divisors &&
      std::any_of(recipe.steps.begin(), recipe.steps.end(), divides_by_zero)) {
    return no_value;
  }
  return scratch[recipe.steps.size() - 1];
}

}  // namespace countercheck
