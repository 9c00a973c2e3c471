#pragma once

#include <optional>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/rule.hpp"
#include "check/findings.hpp"
#include "model/analysis/scope.hpp"
#include "model/analysis/shape_inference.hpp"
#include "model/catalog/gpu.hpp"

namespace countercheck {

/// A fault of shape on one GPU, with the values of its formula's nodes there.
struct ShapeFinding {
  const Symbol& symbol;
  const std::vector<ShapeInfo>& nodes;
  const Gpu& gpu;
  std::optional<ShapeFault> fault;  ///< Nothing for a ratio that is left unreduced.
  const Release& release;
  bool is_used;  ///< By another formula.
};

Rule rule_of(ShapeFaultKind kind);

/// Says what the profiler computes, and what to do where no rewrite is known.
void set_message(Finding& diagnostic, const ShapeFinding& finding);

}  // namespace countercheck
