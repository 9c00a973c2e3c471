#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/rules/check.hpp"
#include "model/analysis/quantities.hpp"

namespace countercheck {

/// A whole formula to write in place of a faulty one.
struct Rewrite {
  enum class Kind : std::uint8_t {
    Exact,   ///< It has the plain meaning of the old one, instance by instance.
    Pooled,  ///< One value. With equal instances, a ratio stays and a count becomes the total.
    Clock,   ///< It takes the elapsed cycles in place of their sum.
  };
  Kind kind;
  std::string formula;
};

/// A formula with faults of shape, on one GPU.
struct FaultyFormula {
  const Symbol& symbol;
  const FormulaShapes& shapes;
  QuantityFinder& quantities;
  bool is_used;  ///< By another formula, which may rely on its dimensions.
};

/// A rewrite that mends `fault`, or else an unreduced ratio, and leaves no fault of shape that is
/// an error on any of the architecture's GPUs. Nothing if none is known.
std::optional<Rewrite> find_rewrite(ArchitectureCheck& check, const FaultyFormula& faulty,
                                    std::optional<ShapeFaultKind> fault);

}  // namespace countercheck
