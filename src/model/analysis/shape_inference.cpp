// Runs a formula as the profiler would, with shapes in place of numbers, and notes where that
// departs from the plain meaning. The profiler follows two sets of rules
// (counters/evaluate_ast.cpp):
//
// - At start-up, set_dimensions gives each node a *declared* shape. It aborts where two operands
//   differ and both have two dimensions or more, but does not look under a full reduce.
// - After a kernel, evaluate works on lists of records. It puts the longer list on the left,
//   applies a single record to all, and otherwise pairs records by position, whatever their
//   coordinates. A partial reduce returns its records in a hash table's order (perform_reduction).
//
// So each node has both shapes. For 1-reduce(TCC_HIT,sum,[DIMENSION_INSTANCE])/GRBM_COUNT on
// MI300X:
//
//   node          shape                   fault
//   TCC_HIT       8 XCC x 16 INSTANCE
//   reduce(…)     8 XCC, reordered
//   GRBM_COUNT    8 XCC x 1 INSTANCE
//   … / …         8 XCC                   WrongOrder: as many records, but in another order
//   1 - …         8 XCC                   Swapped: the single record moves to the right
//
// After a fault that leaves no shape, the nodes above are unknown and stay quiet.
#include "model/analysis/shape_inference.hpp"

#include <algorithm>

#include "model/analysis/hand_scaling.hpp"
#include "model/catalog/traits.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

ShapeInfo known_shape(const Shape& shape) {
  ShapeInfo info;
  info.known = true;
  info.shape = shape;
  info.declared = shape;
  return info;
}

void remove_axes(Shape& shape, const Node& node) {
  for (const Axis& axis : node.axes) shape[*axis.dimension] = 0;
  if (rank_of(shape) == 0) shape[Dimension::Instance] = 1;
}

bool same_dimensions(const Shape& a, const Shape& b) {
  return std::equal(a.sizes.begin(), a.sizes.end(), b.sizes.begin(),
                    [](auto x, auto y) { return (x == 0) == (y == 0); });
}

std::uint64_t mixed_with(std::uint64_t order, std::uint64_t step) {
  constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
  return (order + step) * odd_multiplier;
}

// A partial reduce's order follows from that of its input and the coordinates that it leaves. So
// two values with the same history of coordinates have the same order.
std::uint64_t order_after_reduce(std::uint64_t order, const Shape& left_over) {
  for (const std::uint32_t size : left_over.sizes) order = mixed_with(order, std::max(size, 1U));
  return order;
}

// An alias loses the list of a select or a partial reduce (counters/evaluate_ast.cpp:
// expand_derived). Where that changes the records, the alias has a finding of its own.
std::optional<Shape> declared_by_alias(const Expression& formula, const FormulaShapes& shapes) {
  const Node& root = formula.nodes.back();
  if (root.axes.empty() || !shapes.nodes.back().known) return std::nullopt;
  const ShapeInfo without_list =
      root.kind == NodeKind::Select ? shapes.nodes[root.left] : known_shape(scalar_shape());
  if (without_list.shape.records != shapes.nodes.back().shape.records) return std::nullopt;
  return without_list.declared;
}

// A total that is divided may be a mean, and so counts as none.
std::uint32_t summed_by(const Expression& formula, const Node& node, const ShapeInfo& left,
                        const ShapeInfo& right) {
  if (node.kind == NodeKind::Divide) {
    return is_unit_scale(formula, formula.nodes[node.right]) ? left.summed : 0;
  }
  const auto [fewer, more] = std::minmax(left.summed, right.summed);
  return (fewer == 0) == (node.kind == NodeKind::Multiply) ? more : 0;
}

/// What stands above a node in its formula.
struct Surroundings {
  bool unchecked = false;  // It is under a full reduce, where the check at start-up does not look.
  // Only '+' and '-' stand between it and a full sum or average. Every record then counts once,
  // whichever it is paired with.
  bool summed = false;
};

class Inference {
 public:
  Inference(const Expression& formula, FormulaShapes& result)
      : formula_(formula), result_(result) {}

  ShapeInfo binary(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    const ShapeInfo& left = result_.nodes[node.left];
    const ShapeInfo& right = result_.nodes[node.right];
    if (!left.known || !right.known) return {};
    const bool left_single = left.shape.records == 1;
    const bool right_single = right.shape.records == 1;
    const bool declared_differ = left.declared.sizes != right.declared.sizes &&
                                 rank_of(left.declared) > 1 && rank_of(right.declared) > 1;
    if (declared_differ && !surroundings(index).unchecked) {
      return mismatch(ShapeFaultKind::DeclaredMismatch, index, left, right);
    }
    ShapeInfo info = left_single && !right_single ? right : left;
    info.declared =
        rank_of(left.declared) > rank_of(right.declared) ? left.declared : right.declared;
    info.sizes_in_doubt = left.sizes_in_doubt || right.sizes_in_doubt;
    info.miscomputed = left.miscomputed || right.miscomputed;
    info.is_ratio =
        left.is_ratio || right.is_ratio || (node.kind == NodeKind::Divide && !right_single);
    info.is_clock = (node.kind == NodeKind::Multiply || node.kind == NodeKind::Divide) &&
                    info.is_clock && (left_single || right_single);
    const bool adds = adds_or_subtracts(node.kind);
    info.summed = left_single && right_single ? summed_by(formula_, node, left, right) : 0;
    if (left_single && !right_single &&
        (node.kind == NodeKind::Subtract || node.kind == NodeKind::Divide)) {
      result_.faults.push_back({ShapeFaultKind::Swapped, index});
      info.miscomputed = true;
    } else if (adds && left_single != right_single && (left_single ? left : right).summed > 0) {
      result_.faults.push_back({ShapeFaultKind::TotalPerInstance, index});
    }
    if (left_single || right_single) return info;
    if (left.shape.records != right.shape.records) {
      return mismatch(ShapeFaultKind::CountMismatch, index, left, right);
    }
    if (!same_coordinates(left.shape, right.shape)) {
      return mismatch(ShapeFaultKind::WrongPairs, index, left, right);
    }
    if (left.order == 0 && right.order == 0) return info;
    const bool wrong = left.order != right.order && !(adds && surroundings(index).summed);
    result_.faults.push_back(
        {wrong ? ShapeFaultKind::WrongOrder : ShapeFaultKind::LuckyOrder, index});
    info.miscomputed |= wrong;
    return info;
  }

  ShapeInfo reduce(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    ShapeInfo info = result_.nodes[node.left];
    const auto is_xcc = [](const Axis& axis) { return axis.dimension == Dimension::Xcc; };
    if (info.known && info.is_clock && info.shape[Dimension::Xcc] > 1 &&
        node.reduction == Reduction::Sum &&
        (node.axes.empty() || std::any_of(node.axes.begin(), node.axes.end(), is_xcc))) {
      result_.faults.push_back({ShapeFaultKind::SummedClock, index});
    }
    const bool sums = info.known && node.reduction == Reduction::Sum && info.shape.records > 1;
    if (node.axes.empty()) {
      if (sums && info.is_ratio && !info.miscomputed) {
        result_.faults.push_back({ShapeFaultKind::SummedRatios, index});
      }
      ShapeInfo total = known_shape(scalar_shape());
      total.summed = sums ? info.shape.records : 0;
      return total;
    }
    if (!info.known || !has_known_axes(node)) return {};
    // Listing every dimension is a way to say "all".
    const bool lists_all = node.axes.size() >= all_dimensions.size();
    for (std::uint32_t axis = 0; axis < node.axes.size() && !lists_all; ++axis) {
      if (info.shape[*node.axes[axis].dimension] > 0) continue;
      result_.faults.push_back({ShapeFaultKind::AbsentDimension, index, axis});
    }
    remove_axes(info.shape, node);
    remove_axes(info.declared, node);
    info.shape.records = product_of_sizes(info.shape);
    info.order = order_after_reduce(info.order, info.shape);
    return settled(info);
  }

  ShapeInfo select(std::uint32_t index) {
    const Node& node = formula_.nodes[index];
    ShapeInfo info = result_.nodes[node.left];
    if (!info.known || !has_known_axes(node)) return {};
    Shape seen;
    bool in_range = true;
    std::uint64_t picked = 0;  // Stands for the indices, in whatever order they are listed.
    for (std::uint32_t axis = 0; axis < node.axes.size(); ++axis) {
      const Dimension dimension = *node.axes[axis].dimension;
      const auto indices = selected_indices(slice(formula_.text, node.axes[axis].indices));
      if (!indices || seen[dimension] > 0) return {};
      seen[dimension] = 1;
      const std::uint32_t size = info.shape[dimension];
      if (indices->back() >= std::max(size, 1U) && (info.shape.sized || size == 0)) {
        result_.faults.push_back({ShapeFaultKind::OutOfRange, index, axis});
        in_range = false;
      } else if (size == 0) {
        result_.faults.push_back({ShapeFaultKind::AbsentDimension, index, axis});
      } else {
        const auto kept = static_cast<std::uint32_t>(std::min<std::size_t>(indices->size(), size));
        info.shape.records = std::max(info.shape.records / size, 1U) * kept;
        // It keeps the records in the hash table's order, which differs from index to index.
        if (info.order != 0 && size > 1) {
          picked += mixed_with(mixed_with(1, static_cast<std::uint64_t>(dimension)) >> 8U,
                               indices->front()) >>
                    8U;
        }
      }
    }
    if (!in_range) return {};
    info.order += picked;
    remove_axes(info.shape, node);
    remove_axes(info.declared, node);
    return settled(info);
  }

 private:
  static bool has_known_axes(const Node& node) {
    return std::all_of(node.axes.begin(), node.axes.end(),
                       [](const Axis& axis) { return axis.dimension.has_value(); });
  }

  // One record has no order, and is no sum of ratios.
  static ShapeInfo settled(ShapeInfo info) {
    if (info.shape.records > 1) return info;
    info.order = 0;
    info.is_ratio = false;
    info.is_clock = false;
    return info;
  }

  ShapeInfo mismatch(ShapeFaultKind kind, std::uint32_t index, const ShapeInfo& left,
                     const ShapeInfo& right) {
    if ((left.shape.sized && right.shape.sized) || !same_dimensions(left.shape, right.shape)) {
      result_.faults.push_back({kind, index});
    }
    return {};
  }

  // Worked out only for the few formulas that need it.
  Surroundings surroundings(std::uint32_t index) {
    if (!surroundings_.empty()) return surroundings_[index];
    surroundings_.resize(formula_.nodes.size());
    for (std::size_t i = formula_.nodes.size(); i-- > 0;) {
      const Node& node = formula_.nodes[i];
      Surroundings below = surroundings_[i];
      below.summed &= adds_or_subtracts(node.kind);
      if (node.kind == NodeKind::Reduce && node.axes.empty()) {
        below = {true, node.reduction == Reduction::Sum || node.reduction == Reduction::Average};
      }
      if (has_operand(node.kind)) surroundings_[node.left] = below;
      if (is_binary(node.kind)) surroundings_[node.right] = below;
    }
    return surroundings_[index];
  }

  const Expression& formula_;

  FormulaShapes& result_;
  std::vector<Surroundings> surroundings_;
};

}  // namespace

ShapeInfo ShapeInference::shape_of_event(const Symbol& symbol) const {
  if (symbol.kind == SymbolKind::Input) {
    return symbol.input_shape != nullptr ? known_shape(*symbol.input_shape) : ShapeInfo{};
  }
  const Block* block = find_block(hardware_, symbol.block);
  const auto shape =
      block != nullptr ? countercheck::shape_of(*block, hardware_, gpu_) : std::nullopt;
  if (!shape) return {};
  ShapeInfo info = known_shape(*shape);
  info.sizes_in_doubt = hardware_.sizes_in_doubt;
  info.is_clock = has_trait(symbol.name, Trait::Clock);
  return info;
}

void ShapeInference::infer_into(const Symbol& symbol, FormulaShapes& shapes) const {
  const auto& nodes = symbol.formula->nodes;
  shapes.nodes.assign(nodes.size(), {});
  shapes.faults.clear();
  if (!symbol.formula->complete) return;
  Inference inference(*symbol.formula, shapes);
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    const NodeKind kind = nodes[i].kind;
    ShapeInfo& info = shapes.nodes[i];
    if (kind == NodeKind::Number) info = known_shape(scalar_shape());
    if (kind == NodeKind::Reduce) info = inference.reduce(i);
    if (kind == NodeKind::Select) info = inference.select(i);
    if (is_binary(kind)) info = inference.binary(i);
    if (symbol.operands[i] != nullptr) info = results_[symbol.operands[i]->index].info;
  }
  if (nodes.size() == 1 && symbol.operands.front() != nullptr) {
    Shape& declared = shapes.nodes.front().declared;
    declared = results_[symbol.operands.front()->index].declared_by_alias.value_or(declared);
  }
}

void ShapeInference::catch_up() {
  results_.resize(scope_.size());
  FormulaShapes shapes;
  for (; done_ < scope_.linked().size(); ++done_) {
    const Symbol& symbol = *scope_.linked()[done_];
    Result& result = results_[symbol.index];
    if (symbol.kind == SymbolKind::Constant) result.info = known_shape(scalar_shape());
    if (is_measured(symbol)) result.info = shape_of_event(symbol);
    if (symbol.kind != SymbolKind::Derived || !symbol.formula->complete) continue;
    infer_into(symbol, shapes);
    result.info = shapes.nodes.back();
    result.declared_by_alias = declared_by_alias(*symbol.formula, shapes);
    result.has_faults = !shapes.faults.empty();
  }
}

const ShapeInfo& ShapeInference::shape_of(const Symbol& symbol) {
  catch_up();
  return results_[symbol.index].info;
}

bool ShapeInference::has_faults(const Symbol& symbol) {
  catch_up();
  return results_[symbol.index].has_faults;
}

FormulaShapes ShapeInference::infer(const Symbol& symbol) {
  catch_up();
  FormulaShapes shapes;
  infer_into(symbol, shapes);
  return shapes;
}

}  // namespace countercheck
