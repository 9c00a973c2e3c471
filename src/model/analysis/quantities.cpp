#include "model/analysis/quantities.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/catalog/meanings.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/catalog/traits.hpp"

namespace countercheck {
namespace {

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

}  // namespace

Quantity QuantityFinder::of_event(const Symbol& symbol) const {
  if (has_trait(symbol.name, Trait::Clock) || has_trait(symbol.name, Trait::BlockClock)) {
    return Quantity::Clock;
  }
  const std::string_view unit = meaning_of_name(symbol.name, scope_.architecture()).unit;
  // One instance of SQ adds up the time of many SIMDs or waves.
  const bool is_of_one_unit = !starts_with(symbol.name, "SQ_") || symbol.name == "SQ_BUSY_CYCLES";
  if (unit == "cycles" && is_of_one_unit) return Quantity::Busy;
  return unit.empty() || ends_with(unit, "cycles") ? Quantity::Amount : Quantity::Count;
}

std::vector<Quantity> QuantityFinder::work_out(const Symbol& symbol) const {
  const Expression& formula = *symbol.formula;
  const auto is_zero = [&](std::uint32_t index) {
    return slice(formula.text, formula.nodes[index].span) == "0";
  };
  std::vector<Quantity> nodes(formula.nodes.size(), Quantity::Other);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = formula.nodes[i];
    const Quantity left = nodes[node.left];
    const Quantity right = nodes[node.right];
    switch (node.kind) {
      case NodeKind::Number:
        nodes[i] = Quantity::Fixed;
        break;
      case NodeKind::Name:
        if (symbol.operands[i] != nullptr) nodes[i] = known_[symbol.operands[i]->index];
        break;
      case NodeKind::Accumulate:
        nodes[i] = Quantity::Amount;
        break;
      case NodeKind::Add:
      case NodeKind::Subtract:
        nodes[i] = quantity_of_sum(left, right);
        break;
      case NodeKind::Multiply:
        // "X*0" only gives its shape to another value.
        nodes[i] = is_zero(node.left) || is_zero(node.right)
                       ? Quantity::Fixed
                       : quantity_of_product(left, right, node.kind);
        break;
      case NodeKind::Divide:
        nodes[i] = quantity_of_product(left, right, node.kind);
        break;
      case NodeKind::Reduce:
        nodes[i] = quantity_of_reduce(left, node);
        break;
      case NodeKind::Select:
        nodes[i] = left;
        break;
    }
  }
  return nodes;
}

void QuantityFinder::catch_up() {
  known_.resize(scope_.size(), Quantity::Other);
  for (; done_ < scope_.linked().size(); ++done_) {
    const Symbol& symbol = *scope_.linked()[done_];
    Quantity& known = known_[symbol.index];
    if (symbol.kind == SymbolKind::Constant) known = Quantity::Fixed;
    if (symbol.is_metric && symbol.name == duration_name) known = Quantity::Clock;
    if (is_measured(symbol)) known = of_event(symbol);
    if (symbol.kind == SymbolKind::Derived && symbol.formula->complete) {
      known = work_out(symbol).back();
    }
  }
}

Quantity QuantityFinder::of(const Symbol& symbol) {
  catch_up();
  return known_[symbol.index];
}

std::vector<Quantity> QuantityFinder::of_nodes(const Symbol& symbol) {
  catch_up();
  return work_out(symbol);
}

}  // namespace countercheck
