#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/analysis/scope.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/gpu.hpp"
#include "model/catalog/shape.hpp"
#include "model/expression/dimension.hpp"

namespace countercheck {

/// What is known of a node's value before any kernel has run.
struct ShapeInfo {
  /// False if the hardware is unknown or a fault came before; then no rule looks at the rest.
  bool known = false;
  bool sizes_in_doubt = false;  ///< They were not measured for this release.
  bool is_ratio = false;        ///< Several records, each a quotient of two counts.
  bool is_clock = false;        ///< A free-running clock, perhaps scaled.
  bool miscomputed = false;     ///< The profiler gets this shape, but wrong numbers.
  /// For a total, perhaps multiplied: how many records it adds up. Else 0.
  std::uint32_t summed = 0;
  /// Stands for the partial reduces passed, each of which reorders the records. 0 for none.
  std::uint64_t order = 0;
  Shape shape;     ///< What evaluation gives.
  Shape declared;  ///< What the profiler's check at start-up takes it for.
};

enum class ShapeFaultKind : std::uint8_t {
  Swapped,           ///< One record on the left of '-' or '/', several on the right.
  DeclaredMismatch,  ///< Aborts at start-up.
  CountMismatch,     ///< Aborts after a kernel has run.
  WrongPairs,        ///< As many records, but with other coordinates.
  WrongOrder,  ///< The two sides were reordered by different partial reduces, or only one was.
  LuckyOrder,  ///< Right only if both sides happen to be reordered alike.
  OutOfRange,
  AbsentDimension,
  SummedClock,
  SummedRatios,
  TotalPerInstance,  ///< A total on one side of '+' or '-', and several records on the other.
};

struct ShapeFault {
  ShapeFaultKind kind;
  std::uint32_t node;
  std::uint32_t axis = 0;
};

struct FormulaShapes {
  std::vector<ShapeInfo> nodes;  ///< For each node.
  std::vector<ShapeFault> faults;
};

/// Follows the profiler's evaluation of one scope's formulas on one GPU, with shapes for values.
class ShapeInference {
 public:
  ShapeInference(const Scope& scope, const Hardware& hardware, const Gpu& gpu)
      : scope_(scope), hardware_(hardware), gpu_(gpu) {}

  const Gpu& gpu() const { return gpu_; }

  /// The value of a linked symbol.
  const ShapeInfo& shape_of(const Symbol& symbol);

  /// Whether inferring a linked symbol's formula met any fault.
  bool has_faults(const Symbol& symbol);

  /// The details for a linked, derived symbol. They are worked out again, not kept.
  FormulaShapes infer(const Symbol& symbol);

 private:
  struct Result {
    ShapeInfo info;
    /// What a bare alias of it declares, where that is not the same.
    std::optional<Shape> declared_by_alias;
    bool has_faults = false;
  };
  void catch_up();
  ShapeInfo shape_of_event(const Symbol& symbol) const;
  void infer_into(const Symbol& symbol, FormulaShapes& shapes) const;

  const Scope& scope_;
  const Hardware& hardware_;
  const Gpu& gpu_;
  std::vector<Result> results_;  // By symbol index.
  std::size_t done_ = 0;         // How many of the scope's linked symbols have their result.
};

/// Whether a size was not measured for this release, so that it can give no error.
inline bool is_size_in_doubt(const ShapeInfo& info, Dimension dimension) {
  return info.sizes_in_doubt && (dimension == Dimension::Instance || dimension == Dimension::Wgp);
}

}  // namespace countercheck
