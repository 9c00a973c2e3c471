#include "analysis/doubtful_sums.hpp"

#include <algorithm>
#include <map>

#include "expression/numbers.hpp"

namespace countercheck {
namespace {

// By node: whether a factor of `xccs` in it is gone further up. Each node's power of that factor
// follows from its operands', as a unit's does.
std::vector<bool> find_cancelled(const Expression& formula, const std::vector<ShapeInfo>& shapes,
                                 std::uint32_t xccs) {
  std::vector<int> powers(formula.nodes.size());
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const Node& node = formula.nodes[i];
    const int left = powers[node.left];
    const int right = powers[node.right];
    if (node.kind == NodeKind::Number) {
      powers[i] = plain_value(slice(formula.text, node.span)) == xccs ? 1 : 0;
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

// By node: whether it is in the dividend of a quotient.
std::vector<bool> find_divided(const Expression& formula) {
  std::vector<bool> divided(formula.nodes.size());
  for (std::size_t i = divided.size(); i-- > 0;) {
    const Node& node = formula.nodes[i];
    if (has_operand(node.kind)) divided[node.left] = divided[i] || node.kind == NodeKind::Divide;
    if (is_binary(node.kind)) divided[node.right] = divided[i];
  }
  return divided;
}

bool divides_by_itself(const Expression& formula, const Node& node) {
  return node.kind == NodeKind::Divide && slice(formula.text, formula.nodes[node.left].span) ==
                                              slice(formula.text, formula.nodes[node.right].span);
}

}  // namespace

void drop_intended_sums(const Symbol& symbol, QuantityFinder& quantities, FormulaShapes& shapes) {
  if (shapes.faults.empty()) return;
  const Expression& formula = *symbol.formula;
  const std::vector<Quantity> kinds = quantities.of_nodes(symbol);
  const std::vector<bool> divided = find_divided(formula);
  std::map<std::uint32_t, std::vector<bool>> cancelled;  // By the number of XCCs.
  const auto is_intended = [&](const ShapeFault& fault) -> bool {
    const Node& node = formula.nodes[fault.node];
    if (fault.kind == ShapeFaultKind::TotalPerInstance)
      return !is_measure(kinds[node.left]) || !is_measure(kinds[node.right]);
    if (fault.kind == ShapeFaultKind::SummedRatios) {
      return kinds[node.left] != Quantity::Ratio || divided[fault.node] ||
             divides_by_itself(formula, formula.nodes[node.left]);
    }
    if (fault.kind != ShapeFaultKind::SummedClock) return false;
    if (kinds[node.left] == Quantity::Fixed) return true;
    const std::uint32_t xccs = shapes.nodes[node.left].shape[Dimension::Xcc];
    if (cancelled.count(xccs) == 0) cancelled[xccs] = find_cancelled(formula, shapes.nodes, xccs);
    return cancelled[xccs][fault.node];
  };
  shapes.faults.erase(std::remove_if(shapes.faults.begin(), shapes.faults.end(), is_intended),
                      shapes.faults.end());
}

}  // namespace countercheck
