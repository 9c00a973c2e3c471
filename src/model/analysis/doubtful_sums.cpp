#include "model/analysis/doubtful_sums.hpp"

#include <algorithm>
#include <map>

#include "model/analysis/hand_scaling.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

// 1 for the number of XCCs, and -1 for that of some units in one XCC.
int power_in(double number, const Gpu& gpu, const std::set<double>& totals, std::uint32_t xccs) {
  constexpr double simds_per_unit = 4;
  const double in_all = number * xccs;
  const double units = gpu.topology ? gpu.topology->compute_units : 0;
  const bool is_per_xcc =
      in_all == units || in_all == units * simds_per_unit || totals.count(in_all) > 0;
  if (number == xccs) return 1;
  return number > simds_per_unit && is_per_xcc ? -1 : 0;
}

// By node: whether a factor of `xccs` in it is gone further up. Each node's power of that factor
// follows from its operands', as a unit's does.
std::vector<bool> find_cancelled(const Expression& formula, const std::vector<ShapeInfo>& shapes,
                                 const Gpu& gpu, std::uint32_t xccs) {
  std::set<double> totals;
  for (const ShapeInfo& shape : shapes) totals.insert(shape.summed);
  std::vector<int> powers(formula.nodes.size());
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const Node& node = formula.nodes[i];
    const int left = powers[node.left];
    const int right = powers[node.right];
    if (node.kind == NodeKind::Number) {
      powers[i] = power_in(plain_value(slice(formula.text, node.span)), gpu, totals, xccs);
    } else if (node.kind == NodeKind::Multiply || node.kind == NodeKind::Divide) {
      powers[i] = node.kind == NodeKind::Multiply ? left + right : left - right;
    } else if (is_binary(node.kind)) {
      powers[i] = left != 0 ? left : right;
    } else if (node.kind == NodeKind::Reduce && !node.axes.empty()) {
      const bool sums_xccs = node.reduction == Reduction::Sum &&
                             shapes[i].shape[Dimension::Xcc] == 0 &&
                             shapes[node.left].shape[Dimension::Xcc] == xccs;
      powers[i] = left + (sums_xccs ? 1 : 0);
    } else {
      powers[i] = (has_operand(node.kind) ? left : 0) + (shapes[i].summed == xccs ? 1 : 0);
    }
  }
  std::vector<bool> cancelled(powers.size());
  for (std::size_t i = powers.size(); i-- > 0;) {
    const Node& node = formula.nodes[i];
    if (has_operand(node.kind)) cancelled[node.left] = cancelled[i] || powers[i] == 0;
    if (is_binary(node.kind)) cancelled[node.right] = cancelled[node.left];
  }
  return cancelled;
}

bool is_rate(const Node& node, const std::vector<Quantity>& kinds) {
  return node.kind == NodeKind::Divide && kinds[node.left] == Quantity::Count &&
         (kinds[node.right] == Quantity::Clock || kinds[node.right] == Quantity::Busy);
}

bool divides_by_itself(const Expression& formula, const Node& node) {
  return node.kind == NodeKind::Divide && slice(formula.text, formula.nodes[node.left].span) ==
                                              slice(formula.text, formula.nodes[node.right].span);
}

}  // namespace

void drop_intended_sums(const Symbol& symbol, UnitInference& units, FormulaShapes& shapes) {
  if (shapes.faults.empty()) return;
  const Expression& formula = *symbol.formula;
  const Gpu& gpu = units.gpu();
  const std::vector<Quantity> kinds = units.quantities_in(symbol);
  const HandScaling scaling = hand_scaling_of(formula, kinds);
  const bool has_rate = std::any_of(formula.nodes.begin(), formula.nodes.end(),
                                    [&](const Node& node) { return is_rate(node, kinds); });
  const Node& root = formula.nodes.back();
  const bool counts_xccs = root.kind == NodeKind::Divide && kinds[root.right] == Quantity::Clock &&
                           formula.nodes[root.right].kind == NodeKind::Reduce;
  std::map<std::uint32_t, std::vector<bool>> cancelled;  // By the number of XCCs.
  const auto is_intended = [&](const ShapeFault& fault) -> bool {
    const Node& node = formula.nodes[fault.node];
    if (fault.kind == ShapeFaultKind::TotalPerInstance) {
      return !is_measure(kinds[node.left]) || !is_measure(kinds[node.right]);
    }
    if (fault.kind == ShapeFaultKind::SummedRatios) {
      const bool is_mean =
          scaling.has_constant ||
          scaling.divisors.count(shapes.nodes[node.left].shape.records) > 0 ||
          (gpu.topology && scaling.divisors.count(gpu.topology->compute_units) > 0);
      return kinds[node.left] != Quantity::Ratio || is_mean || has_rate ||
             divides_by_itself(formula, formula.nodes[node.left]);
    }
    if (fault.kind != ShapeFaultKind::SummedClock) return false;
    if (kinds[node.left] == Quantity::Fixed || (counts_xccs && root.left == fault.node)) {
      return true;
    }
    const std::uint32_t xccs = shapes.nodes[node.left].shape[Dimension::Xcc];
    if (cancelled.count(xccs) == 0) {
      cancelled[xccs] = find_cancelled(formula, shapes.nodes, gpu, xccs);
    }
    return cancelled[xccs][fault.node];
  };
  shapes.faults.erase(std::remove_if(shapes.faults.begin(), shapes.faults.end(), is_intended),
                      shapes.faults.end());
}

}  // namespace countercheck
