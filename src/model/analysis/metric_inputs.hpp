// Results hold only each counter's sum. A part of a metric that does not follow from sums, such as
// reduce(GRBM_GUI_ACTIVE,max), is computed by the profiler, as a helper counter. Its name follows
// from its formula, so `eval` knows it again without a definition.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/context.hpp"

namespace countercheck {

inline constexpr std::string_view helper_prefix = "countercheck_";

/// A counter to collect for a metric.
struct MetricInput {
  std::string name;
  std::string helper_formula;  ///< Empty unless the counter is a helper, which we must define.
};

struct MetricInputs {
  std::vector<MetricInput> counters;   ///< Each once.
  std::vector<const Symbol*> metrics;  ///< Itself, and the others that it is computed from.
  bool has_too_long_part = false;      ///< For the profiler. It is not among the counters.
};

/// For a resolved metric, on the context's GPU.
MetricInputs inputs_of_metric(const Symbol& metric, ArchitectureContext& context);

/// Those that its own formula needs, without the metrics that it names.
std::vector<MetricInput> own_inputs_of_metric(const Symbol& metric, ArchitectureContext& context);

/// Every helper that a plan on any GPU could have made for the metric's own formula.
std::vector<MetricInput> possible_helpers(const Symbol& metric);

/// Whether the sum of a node's records follows from its operands' sums. `is_sum` is for a reduce.
constexpr bool keeps_sums(NodeKind kind, bool is_sum, bool is_left_single, bool is_right_single) {
  if (!is_binary(kind)) return is_left_single || is_sum;
  if (kind == NodeKind::Multiply) return is_left_single || is_right_single;
  return kind == NodeKind::Divide ? is_right_single : is_left_single == is_right_single;
}

}  // namespace countercheck
