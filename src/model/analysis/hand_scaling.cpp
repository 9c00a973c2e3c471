#include "model/analysis/hand_scaling.hpp"

#include "base/text.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {

bool is_unit_scale(const Expression& formula, const Node& node) {
  return node.kind == NodeKind::Number &&
         is_one_of(slice(formula.text, node.span),
                   {"0", "1", "100", "400", "1000", "1024", "1000000", "1048576", "1000000000",
                    "1073741824"});
}

HandScaling hand_scaling_of(const Expression& formula, const std::vector<Quantity>& quantities) {
  HandScaling scaling;
  std::vector<bool> divides(formula.nodes.size());
  for (std::size_t i = formula.nodes.size(); i-- > 0;) {
    const Node& node = formula.nodes[i];
    if (has_operand(node.kind)) divides[node.left] = divides[i];
    if (is_binary(node.kind)) divides[node.right] = divides[i] != (node.kind == NodeKind::Divide);
    scaling.has_constant |= node.kind == NodeKind::Name && quantities[i] == Quantity::Fixed;
    if (node.kind != NodeKind::Number || is_unit_scale(formula, node)) continue;
    (divides[i] ? scaling.divisors : scaling.multipliers)
        .insert(plain_value(slice(formula.text, node.span)));
  }
  return scaling;
}

}  // namespace countercheck
