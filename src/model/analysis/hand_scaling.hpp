#pragma once

#include <set>
#include <vector>

#include "model/analysis/quantities.hpp"

namespace countercheck {

/// The fixed factors of a formula. With them its author may have made up for a number of instances,
/// as in X/304 or X/CU_NUM, and then reducing anew would do so twice.
struct HandScaling {
  std::set<double> multipliers;  ///< Both without the scales of units.
  std::set<double> divisors;
  bool has_constant = false;  ///< One with a name.

  bool may_divide_by_instances() const { return has_constant || !divisors.empty(); }
};

/// `quantities` has those of its nodes.
HandScaling hand_scaling_of(const Expression& formula, const std::vector<Quantity>& quantities);

/// Whether a node is a number that only changes the unit, as 100 and 1024 do.
bool is_unit_scale(const Expression& formula, const Node& node);

}  // namespace countercheck
