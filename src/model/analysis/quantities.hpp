#pragma once

#include <cstdint>

#include "model/expression/expression.hpp"

namespace countercheck {

/// What kind of number a value is, which decides how its instances may be combined.
enum class Quantity : std::uint8_t {
  Fixed,   ///< It does not depend on the kernel.
  Count,   ///< Of events: the instances add up.
  Busy,    ///< Cycles of one unit, so at most the clock's.
  Clock,   ///< Every instance counts the same stretch of time.
  Amount,  ///< It adds up, but its scale against a clock is not known: cycles of many waves, say.
  Ratio,   ///< It stays the same if all counters double.
  Other,
};

constexpr bool is_measure(Quantity quantity) {
  return quantity >= Quantity::Count && quantity <= Quantity::Amount;
}

Quantity quantity_of_sum(Quantity left, Quantity right);
Quantity quantity_of_product(Quantity left, Quantity right, NodeKind operation);
Quantity quantity_of_reduce(Quantity operand, const Node& node);

}  // namespace countercheck
