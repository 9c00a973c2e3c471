#pragma once

#include <optional>

#include "check/rules/check.hpp"

namespace countercheck {

/// A formula with faults of shape, on one GPU.
struct FaultyFormula {
  const Symbol& symbol;
  const FormulaShapes& shapes;
  UnitInference& units;
};

/// Gives the finding a whole formula that mends `fault`, or else an unreduced ratio, if one is
/// known.
void offer_rewrite(ArchitectureCheck& check, const FaultyFormula& faulty,
                   const std::optional<ShapeFault>& fault, Finding& finding);

}  // namespace countercheck
