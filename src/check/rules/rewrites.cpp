#include "check/rules/rewrites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/rules/pooling.hpp"
#include "check/rules/shape_wording.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/hand_scaling.hpp"

namespace countercheck {
namespace {

// A rewrite is shown whole, so a longer formula gets none.
constexpr std::size_t longest_rewritten = 1000;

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
// becomes
// "(X*0+1)/X".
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
std::string with_elapsed_cycles(const FaultyFormula& faulty) {
  constexpr double most_xccs = 8;
  const Expression& formula = *faulty.symbol.formula;
  const std::vector<Quantity> kinds = faulty.quantities.of_nodes(faulty.symbol);
  const HandScaling scaling = hand_scaling_of(formula, kinds);
  if (scaling.may_divide_by_instances() ||
      (!scaling.multipliers.empty() && *scaling.multipliers.begin() <= most_xccs)) {
    return {};
  }
  std::vector<Edit> edits;
  for (std::uint32_t i = 0; i < formula.nodes.size(); ++i) {
    const Node& node = formula.nodes[i];
    if (has_fault(faulty.shapes, ShapeFaultKind::SummedClock, i)) {
      edits.push_back({node.word, "max"});
    }
    if (refers_to_counter(node.kind) && kinds[i] != Quantity::Count &&
        kinds[i] != Quantity::Clock) {
      return {};
    }
  }
  // A multiple of the clock alone is the cycles of some units.
  if (kinds.back() != Quantity::Ratio && formula.nodes.size() > 2) return {};
  return edited(formula.text, formula.nodes.back().span, edits);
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
  const std::vector<Quantity> kinds = faulty.quantities.of_nodes(faulty.symbol);
  if (text || fault || kinds.back() != Quantity::Ratio ||
      hand_scaling_of(formula, kinds).may_divide_by_instances()) {
    return text;
  }
  return fmt::format("reduce({},avr)", slice(formula.text, formula.nodes[root].span));
}

bool is_sound(ArchitectureCheck& check, const Rewrite& rewrite,
              std::optional<ShapeFaultKind> mended) {
  const Expression formula = parse_expression(rewrite.formula);
  if (!formula.complete) return false;
  Symbol symbol;
  symbol.formula = &formula;
  for (const Node& node : formula.nodes) {
    symbol.operands.push_back(refers_to_counter(node.kind)
                                  ? check.scope.find_for_metric(slice(formula.text, node.name))
                                  : nullptr);
  }
  const auto is_left = [&](const ShapeFault& fault) {
    return fault.kind == mended || info(rule_of(fault.kind)).severity == Severity::Error;
  };
  return std::all_of(check.facts.shapes.begin(), check.facts.shapes.end(),
                     [&](ShapeInference& gpu) {
                       const FormulaShapes shapes = gpu.infer(symbol);
                       return shapes.nodes.back().known &&
                              std::none_of(shapes.faults.begin(), shapes.faults.end(), is_left);
                     });
}

}  // namespace

std::optional<Rewrite> find_rewrite(ArchitectureCheck& check, const FaultyFormula& faulty,
                                    std::optional<ShapeFaultKind> fault) {
  const std::string_view text = faulty.symbol.formula->text;
  if (text.size() > longest_rewritten || !faulty.symbol.resolved ||
      fault == ShapeFaultKind::OutOfRange || fault == ShapeFaultKind::AbsentDimension) {
    return std::nullopt;
  }
  std::vector<Rewrite> candidates;
  if (!faulty.is_used && fault == ShapeFaultKind::SummedClock) {
    candidates.push_back({Rewrite::Kind::Clock, with_elapsed_cycles(faulty)});
  } else if (!faulty.is_used) {
    candidates.push_back({Rewrite::Kind::Pooled, pooled(faulty, fault).value_or("")});
  }
  if (fault == ShapeFaultKind::Swapped) {
    candidates.push_back({Rewrite::Kind::Exact, without_swaps(faulty)});
  }
  for (const Rewrite& candidate : candidates) {
    if (is_sound(check, candidate, fault)) return candidate;
  }
  return std::nullopt;
}

}  // namespace countercheck
