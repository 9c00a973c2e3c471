#pragma once

#include <cstdint>
#include <vector>

#include "model/analysis/scope.hpp"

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

/// Works out the quantities of a scope's linked symbols, as they are asked for.
class QuantityFinder {
 public:
  explicit QuantityFinder(const Scope& scope) : scope_(scope) {}

  Quantity of(const Symbol& symbol);

  /// For each node of a complete formula.
  std::vector<Quantity> of_nodes(const Symbol& symbol);

 private:
  void catch_up();
  Quantity of_event(const Symbol& symbol) const;
  std::vector<Quantity> work_out(const Symbol& symbol) const;

  const Scope& scope_;
  std::vector<Quantity> known_;  // By symbol index.
  std::size_t done_ = 0;         // How many of the scope's linked symbols have their entry.
};

}  // namespace countercheck
