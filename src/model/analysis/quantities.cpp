#include "model/analysis/quantities.hpp"

#include <algorithm>

namespace countercheck {

Quantity quantity_of_sum(Quantity left, Quantity right) {
  if (left == right) return left;
  const auto [low, high] = std::minmax(left, right);
  if (low == Quantity::Fixed) return high == Quantity::Ratio ? high : Quantity::Other;
  if (low == Quantity::Busy && high == Quantity::Clock) return Quantity::Busy;
  return is_measure(low) && is_measure(high) ? Quantity::Amount : Quantity::Other;
}

Quantity quantity_of_product(Quantity left, Quantity right, NodeKind operation) {
  if (left == Quantity::Other || right == Quantity::Other) return Quantity::Other;
  if (right == Quantity::Fixed) return left;
  if (right == Quantity::Ratio) return is_measure(left) ? Quantity::Amount : Quantity::Ratio;
  if (operation == NodeKind::Divide) return is_measure(left) ? Quantity::Ratio : Quantity::Other;
  if (left == Quantity::Fixed) return right;
  return left == Quantity::Ratio ? Quantity::Amount : Quantity::Other;
}

Quantity quantity_of_reduce(Quantity operand, const Node& node) {
  if (node.reduction != Reduction::Sum) return operand;
  if (operand == Quantity::Ratio) return Quantity::Other;
  return operand == Quantity::Busy || operand == Quantity::Clock ? Quantity::Amount : operand;
}

}  // namespace countercheck
