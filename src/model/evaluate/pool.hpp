// The value of a formula for many dispatches together.
#pragma once

#include <cstdint>
#include <vector>

#include "model/evaluate/recipe.hpp"

namespace countercheck {

/// How the value of many dispatches came about.
enum class Pooling : std::uint8_t {
  Total,   ///< Their values are added up.
  Pooled,  ///< A ratio or a rate, from its summed inputs.
  Mean,    ///< It rests on a mean of values whose inputs were not recorded.
};

struct PooledValue {
  double value = no_value;
  Pooling pooling = Pooling::Total;
  std::size_t dispatches = 0;  ///< Those that had all inputs.
  bool mixes_passes = false;
  bool has_mean_input = false;  ///< A mean stands in for an input, even of one dispatch.
};

inline bool rests_on_mean(const PooledValue& value) {
  return value.pooling == Pooling::Mean || value.has_mean_input;
}

/// A total's share of one dispatch. Any other value is that of one already.
inline double value_in_a_call(const PooledValue& value) {
  return value.pooling == Pooling::Total ? value.value / static_cast<double>(value.dispatches)
                                         : value.value;
}

/// The sum of each step of one recipe over some dispatches.
struct Pool {
  std::vector<double> sums;
  std::size_t dispatches = 0;
};

/// `steps` is from `compute_steps`.
inline void add_to_pool(Pool& pool, const Recipe& recipe, const std::vector<double>& steps) {
  if (pool.dispatches == 0) pool.sums.resize(recipe.steps.size());
  ++pool.dispatches;
  for (std::size_t i = 0; i < pool.sums.size(); ++i) pool.sums[i] += steps[i];
}

/// Whether they do the same arithmetic, perhaps on other series, and so can share a pool.
bool pool_alike(const Recipe& a, const Recipe& b);

PooledValue value_of_pool(const Recipe& recipe, const Pool& pool);

/// For dispatches whose recipes are not alike. Of ratios, only a mean is then left.
PooledValue merged(const PooledValue& a, const PooledValue& b);

}  // namespace countercheck
