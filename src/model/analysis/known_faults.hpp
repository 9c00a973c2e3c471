#pragma once

#include <vector>

#include "model/analysis/quantities.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/errata.hpp"

namespace countercheck {

/// An erratum, and the stock counter through which it reaches a value.
struct KnownFault {
  const Erratum* erratum;
  const Symbol* counter;
};

/// Finds the errata that a scope's linked symbols rest on.
class KnownFaults {
 public:
  KnownFaults(const Scope& scope, const Release& release)
      : scope_(scope), release_(release), errata_(errata_on(scope.architecture())) {}

  /// Each erratum once. A wrong stock formula stands for the wrong counts in it.
  std::vector<KnownFault> of(const Symbol& symbol);

  /// Whether a partial count does the symbol no harm: it is a mean, an extreme, or a ratio of such
  /// counts.
  bool cancels(const Erratum& erratum, const Symbol& symbol);

 private:
  std::vector<KnownFault> work_out(const Symbol& symbol);

  const Scope& scope_;
  const Release& release_;
  std::vector<const Erratum*> errata_;
  QuantityFinder quantities_{scope_};
  std::vector<std::vector<KnownFault>> faults_;  // By symbol index.
  std::size_t done_ = 0;  // How many of the scope's linked symbols have their entry.
};

}  // namespace countercheck
