#include "check/rules/rewrites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/rules/offers.hpp"
#include "check/rules/pooling.hpp"
#include "check/rules/share_advice.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/hand_scaling.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

bool has_fault(const FormulaShapes& shapes, ShapeFaultKind kind, std::uint32_t node) {
  return std::any_of(shapes.faults.begin(), shapes.faults.end(), [&](const ShapeFault& fault) {
    return fault.kind == kind && fault.node == node;
  });
}

// The counter or call that gives an operand its records.
std::uint32_t source_of_shape(const FaultyFormula& faulty, std::uint32_t index) {
  for (const auto& nodes = faulty.symbol.formula->nodes; is_binary(nodes[index].kind);) {
    const Node& node = nodes[index];
    index = faulty.shapes.nodes[node.left].shape.records > 1 ? node.left : node.right;
  }
  return index;
}

// The profiler swaps only a single value on the left. So "1-X" becomes "X*(0-1)+1", and "1/X"
// becomes "(X*0+1)/X".
std::string without_swaps(const FaultyFormula& faulty) {
  const Expression& formula = *faulty.symbol.formula;
  std::vector<std::string> texts(formula.nodes.size());
  const auto bracketed = [&](std::uint32_t index) {
    const Node& node = formula.nodes[index];
    return edited(formula.text, node.outer, {{node.span, texts[index]}});
  };
  for (std::uint32_t i = 0; i < texts.size(); ++i) {
    const Node& node = formula.nodes[i];
    if (!has_fault(faulty.shapes, ShapeFaultKind::Swapped, i)) {
      std::vector<Edit> edits;
      if (has_operand(node.kind)) {
        edits.push_back({formula.nodes[node.left].span, texts[node.left]});
      }
      if (is_binary(node.kind)) {
        edits.push_back({formula.nodes[node.right].span, texts[node.right]});
      }
      texts[i] = edited(formula.text, node.span, edits);
    } else if (node.kind == NodeKind::Subtract) {
      texts[i] = fmt::format("{}*(0-1)+{}", bracketed(node.right), bracketed(node.left));
    } else {
      texts[i] = fmt::format("({}*0+{})/{}", texts[source_of_shape(faulty, node.right)],
                             bracketed(node.left), bracketed(node.right));
    }
    if (texts[i].size() > 4 * longest_rewritten) return {};
  }
  return texts.back();
}

// Only beside counts of events. Other cycles may be summed alike, and a number may make up for the
// sum on some GPU.
bool may_take_elapsed_cycles(const FaultyFormula& faulty) {
  constexpr double most_xccs = 8;
  const Expression& formula = *faulty.symbol.formula;
  const std::vector<Quantity> kinds = faulty.units.quantities_in(faulty.symbol);
  const HandScaling scaling = hand_scaling_of(formula, kinds);
  if (scaling.may_divide_by_instances() ||
      (!scaling.multipliers.empty() && *scaling.multipliers.begin() <= most_xccs)) {
    return false;
  }
  for (std::uint32_t i = 0; i < formula.nodes.size(); ++i) {
    if (refers_to_counter(formula.nodes[i].kind) && kinds[i] != Quantity::Count &&
        kinds[i] != Quantity::Clock) {
      return false;
    }
  }
  // A multiple of the clock alone is the cycles of some units.
  return kinds.back() == Quantity::Ratio || formula.nodes.size() <= 2;
}

std::string with_elapsed_cycles(const FaultyFormula& faulty) {
  const Expression& formula = *faulty.symbol.formula;
  std::vector<Edit> edits;
  for (std::uint32_t i = 0; i < formula.nodes.size(); ++i) {
    if (has_fault(faulty.shapes, ShapeFaultKind::SummedClock, i)) {
      edits.push_back({formula.nodes[i].word, "max"});
    }
  }
  return edited(formula.text, formula.nodes.back().span, edits);
}

// Each counter that has several records as the GPU's total, and a clock as the elapsed cycles.
std::string with_totals(const FaultyFormula& faulty) {
  const Expression& formula = *faulty.symbol.formula;
  const std::vector<Quantity> kinds = faulty.units.quantities_in(faulty.symbol);
  std::vector<Edit> edits;
  for (std::uint32_t i = 0; i < formula.nodes.size(); ++i) {
    const Node& node = formula.nodes[i];
    const Symbol* operand = faulty.symbol.operands[i];
    if (operand == nullptr || is_under_reduce(formula, i) ||
        (!is_measured(*operand) && faulty.shapes.nodes[i].shape.records == 1)) {
      continue;
    }
    edits.push_back({node.span, fmt::format("reduce({},{})", slice(formula.text, node.span),
                                            kinds[i] == Quantity::Clock ? "max" : "sum")});
  }
  return edited(formula.text, formula.nodes.back().span, edits);
}

// "DIMENSION_INSTANCE=[20]" as the instance of an XCC that it means in a count through all of them.
void offer_index_within_xcc(ArchitectureCheck& check, const FaultyFormula& faulty,
                            const ShapeFault& fault, Finding& finding) {
  const Expression& formula = *faulty.symbol.formula;
  const Node& node = formula.nodes[fault.node];
  const Axis& axis = node.axes[fault.axis];
  const Shape& shape = faulty.shapes.nodes[node.left].shape;
  const std::uint32_t size = shape[*axis.dimension];
  const std::uint64_t index = selected_indices(slice(formula.text, axis.indices))->back();
  const auto is_xcc = [](const Axis& other) { return other.dimension == Dimension::Xcc; };
  if (size < 2 || index / size >= shape[Dimension::Xcc] ||
      std::any_of(node.axes.begin(), node.axes.end(), is_xcc)) {
    return;
  }
  const Edit edit{{axis.name.begin, axis.indices.end},
                  fmt::format("DIMENSION_XCC=[{}],{}=[{}", index / size, name_of(*axis.dimension),
                              index % size)};
  Advised advised = advised_in(check, faulty.symbol);
  advised.is_alone = true;
  if (is_good_advice(check.file, advised, finding.rule, edit, Change::Spelling)) {
    finding.help = "indices count within one XCC: write " + edit.text + "]";
  }
}

std::optional<std::string> pooled(const FaultyFormula& faulty,
                                  std::optional<ShapeFaultKind> fault) {
  const Expression& formula = *faulty.symbol.formula;
  auto root = static_cast<std::uint32_t>(formula.nodes.size() - 1);
  if (fault == ShapeFaultKind::SummedRatios) {
    if (!has_fault(faulty.shapes, *fault, root)) return std::nullopt;
    root = formula.nodes[root].left;
  }
  std::optional<std::string> text = pool(faulty, root);
  const std::vector<Quantity> kinds = faulty.units.quantities_in(faulty.symbol);
  if (text || fault || kinds.back() != Quantity::Ratio ||
      hand_scaling_of(formula, kinds).may_divide_by_instances()) {
    return text;
  }
  return fmt::format("reduce({},avr)", slice(formula.text, formula.nodes[root].span));
}

}  // namespace

void offer_rewrite(ArchitectureCheck& check, const FaultyFormula& faulty,
                   const std::optional<ShapeFault>& fault, Finding& finding) {
  const Symbol& symbol = faulty.symbol;
  const auto kind = fault ? std::optional(fault->kind) : std::nullopt;
  if (!may_advise(check.file) || symbol.expression.size() > longest_rewritten || !symbol.resolved ||
      kind == ShapeFaultKind::AbsentDimension) {
    return;
  }
  if (kind == ShapeFaultKind::OutOfRange) {
    return offer_index_within_xcc(check, faulty, *fault, finding);
  }
  const auto offers = [&](std::string_view lead, const std::string& formula, Change change) {
    return !formula.empty() &&
           offer(check, symbol, finding, lead,
                 {symbol.formula->nodes.back().span, as_one_line(formula)}, change);
  };
  if (kind == ShapeFaultKind::SummedClock) {
    const std::string formula = with_elapsed_cycles(faulty);
    if (may_take_elapsed_cycles(faulty) ||
        is_whole_share_of_time(formula, check.scope, faulty.units)) {
      offers("write ", formula, Change::OtherValues);
    }
    return;
  }
  const bool is_worth_pooling =
      !lacks_lifetime_of_waves(faulty.units.measure_of(symbol), faulty.units);
  if (is_worth_pooling && offers("for one value, pooled over all instances, write ",
                                 pooled(faulty, kind).value_or(""), Change::OtherValues)) {
    return;
  }
  if (kind == ShapeFaultKind::Swapped) {
    offers("to keep each instance's value, write ", without_swaps(faulty), Change::SameValues);
  } else if (const std::string totals = with_totals(faulty);
             is_whole_share_of_time(totals, check.scope, faulty.units)) {
    offers("for the share of the whole GPU, write ", totals, Change::OtherValues);
  }
}

}  // namespace countercheck
