#include "model/evaluate/pool.hpp"

#include <algorithm>
#include <cmath>

namespace countercheck {
namespace {

struct PooledStep {
  double value;  ///< For a dispatch with the mean of each input.
  int degree;    ///< Doubling every count multiplies it by 2 to this power.
  bool is_fixed = false;
  bool has_mean = false;
  bool has_unknown = false;
};

PooledStep pooled_leaf(Growth growth, double mean) {
  const bool adds_up = growth == Growth::Total || growth == Growth::Unknown;
  return {mean, adds_up ? 1 : 0, growth == Growth::Fixed, growth == Growth::Ratio,
          growth == Growth::Unknown};
}

PooledStep pooled_operation(NodeKind kind, const PooledStep& left, const PooledStep& right,
                            double mean) {
  constexpr int most_degrees = 64;  // Formulas that square each other would overflow it.
  int degree = left.is_fixed ? right.degree : left.degree;
  if (kind == NodeKind::Multiply) {
    degree = std::clamp(left.degree + right.degree, -most_degrees, most_degrees);
  } else if (kind == NodeKind::Divide) {
    degree = std::clamp(left.degree - right.degree, -most_degrees, most_degrees);
  } else if (!right.is_fixed && degree != right.degree) {
    return pooled_leaf(Growth::Ratio, mean);  // Such as a count plus a ratio.
  }
  const bool has_unknown = left.has_unknown || right.has_unknown;
  // What adds up is exact, even as a ratio times a count.
  if (degree == 1) return {mean, 1, false, false, has_unknown};
  return {apply(kind, left.value, right.value), degree, left.is_fixed && right.is_fixed,
          left.has_mean || right.has_mean, has_unknown};
}

std::vector<PooledStep> pooled_steps(const Recipe& recipe, const Pool& pool) {
  std::vector<PooledStep> steps;
  for (const Recipe::Step& step : recipe.steps) {
    const double mean = step.kind == NodeKind::Number
                            ? step.number
                            : pool.sums[steps.size()] / static_cast<double>(pool.dispatches);
    steps.push_back(is_binary(step.kind)
                        ? pooled_operation(step.kind, steps[step.left], steps[step.right], mean)
                        : pooled_leaf(step.growth, mean));
  }
  return steps;
}

}  // namespace

bool pool_alike(const Recipe& a, const Recipe& b) {
  const auto alike = [](const Recipe::Step& x, const Recipe::Step& y) {
    return x.kind == y.kind && x.number == y.number && x.growth == y.growth &&
           (!is_binary(x.kind) || (x.left == y.left && x.right == y.right));
  };
  return a.mixes_passes == b.mixes_passes && a.has_mean_clock == b.has_mean_clock &&
         std::equal(a.steps.begin(), a.steps.end(), b.steps.begin(), b.steps.end(), alike);
}

PooledValue value_of_pool(const Recipe& recipe, const Pool& pool) {
  if (pool.dispatches == 0) return {};
  const std::vector<PooledStep> steps = pooled_steps(recipe, pool);
  const bool lacks_divisor =
      std::any_of(recipe.steps.begin(), recipe.steps.end(), [&](const Recipe::Step& step) {
        return step.kind == NodeKind::Divide && steps[step.right].value == 0;
      });
  const PooledStep& root = steps.back();
  PooledValue result{root.value, Pooling::Pooled, pool.dispatches, recipe.mixes_passes,
                     recipe.has_mean_clock};
  // A product of counts neither adds up nor stays the same.
  const bool is_product = root.degree != 0 && root.degree != 1;
  if (is_product) result.value = pool.sums.back() / static_cast<double>(pool.dispatches);
  if (root.degree == 1 && !root.has_unknown) {
    result.value = pool.sums.back();
    result.pooling = Pooling::Total;
  } else if ((root.degree != 0 || root.has_mean) && pool.dispatches > 1) {
    result.pooling = Pooling::Mean;
  }
  if ((recipe.needs_divisors && lacks_divisor) || !std::isfinite(result.value)) return {};
  return result;
}

PooledValue merged(const PooledValue& a, const PooledValue& b) {
  if (a.dispatches == 0) return b;
  if (b.dispatches == 0) return a;
  PooledValue both{a.value + b.value, Pooling::Total, a.dispatches + b.dispatches,
                   a.mixes_passes || b.mixes_passes, a.has_mean_input || b.has_mean_input};
  if (a.pooling == Pooling::Total && b.pooling == Pooling::Total) return both;
  const auto total = [](const PooledValue& one) {
    return one.value * (one.pooling == Pooling::Total ? 1 : static_cast<double>(one.dispatches));
  };
  both.value = (total(a) + total(b)) / static_cast<double>(both.dispatches);
  both.pooling = Pooling::Mean;
  return both;
}

}  // namespace countercheck
