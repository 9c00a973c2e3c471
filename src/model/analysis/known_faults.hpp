#pragma once

#include <vector>

#include "model/analysis/scope.hpp"
#include "model/analysis/unit_inference.hpp"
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
  KnownFaults(UnitInference& units, const Release& release)
      : units_(units), release_(release), errata_(errata_on(scope_.architecture())) {}

  /// Each erratum once. A wrong stock formula stands for the wrong counts in it.
  std::vector<KnownFault> of(const Symbol& symbol);

  /// Whether a partial count does the symbol no harm: it is a mean, an extreme, or a ratio of such
  /// counts.
  bool cancels(const Erratum& erratum, const Symbol& symbol);

 private:
  std::vector<KnownFault> work_out(const Symbol& symbol);

  UnitInference& units_;
  const Scope& scope_ = units_.scope();
  const Release& release_;
  std::vector<const Erratum*> errata_;
  std::vector<std::vector<KnownFault>> faults_;  // By symbol index.
  std::size_t done_ = 0;  // How many of the scope's linked symbols have their entry.
};

}  // namespace countercheck
