// A formula that is one bare name gets a copy of that counter's tree from the profiler, but without
// its number, its dimension list or the counter that it names in turn
// (counters/evaluate_ast.cpp: expand_derived).
#include <unordered_map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/offers.hpp"

namespace countercheck {
namespace {

/// The derived counter that a node stands for as it is; null for any other node.
const Symbol* derived_operand(const Symbol& symbol, std::size_t index) {
  const Symbol* operand = symbol.operands[index];
  const bool plain = accumulation_of(symbol.formula->nodes[index]) == Accumulation::None;
  return operand != nullptr && operand->kind == SymbolKind::Derived && plain ? operand : nullptr;
}

const Symbol* aliased(const Symbol& symbol) {
  return symbol.resolved && symbol.operands.size() == 1 ? derived_operand(symbol, 0) : nullptr;
}

// Whether losing the dimension list changes the value on any of the GPUs.
bool needs_its_dimensions(ArchitectureCheck& check, const Symbol& original) {
  const Node& root = original.formula->nodes.back();
  for (ShapeInference& shapes : check.facts.shapes) {
    const auto nodes = shapes.infer(original).nodes;
    const std::uint32_t without_list =
        root.kind == NodeKind::Reduce ? 1 : nodes[root.left].shape.records;
    if (!nodes.back().known || nodes.back().shape.records != without_list) return true;
  }
  return false;
}

// What goes wrong with an alias of `original`; empty if it works.
std::string what_breaks(ArchitectureCheck& check, const Symbol& original) {
  const Node& root = original.formula->nodes.back();
  if (aliased(original) != nullptr) return {};  // It works, or has its own finding.
  if (refers_to_counter(root.kind)) {
    return fmt::format("which is only {}: the profiler aborts at start-up",
                       quote(slice(original.expression, root.span)));
  }
  if (root.kind == NodeKind::Number) return "which is a number: the profiler gives no value";
  if (root.axes.empty() || !needs_its_dimensions(check, original)) return {};
  return root.kind == NodeKind::Select
             ? "a select: the profiler loses the indices and keeps every record"
             : "a partial reduce: the profiler loses the dimensions and reduces over all";
}

void check_nested_accumulates(ArchitectureCheck& check, const Symbol& symbol) {
  for (std::size_t i = 0; i + 1 < symbol.operands.size(); ++i) {
    const Node& node = symbol.formula->nodes[i];
    if (node.kind != NodeKind::Accumulate || derived_operand(symbol, i) == nullptr ||
        !node.accumulation) {
      continue;
    }
    Finding finding = check.in_formula(Rule::InvalidAccumulate, symbol, node.span);
    const auto name = symbol.operands[i]->name;
    finding.message = fmt::format(
        "{} is a derived counter, so the profiler aborts on its accumulate", quote(name));
    finding.help = "remove the accumulate";
    if (is_good_advice(check.file, advised_in(check, symbol), finding.rule,
                       {node.span, std::string(name)}, Change::Spelling)) {
      finding.help = "write " + truncated(name);
      finding.fix = safe_fix("Remove the accumulate", finding.span, std::string(name));
    }
    check.report(std::move(finding));
  }
}

}  // namespace

void check_aliases(ArchitectureCheck& check) {
  std::unordered_map<const Symbol*, std::string> problems;
  for (const Symbol* symbol : check.symbols) {
    if (symbol->is_metric) continue;
    check_nested_accumulates(check, *symbol);
    const Symbol* original = aliased(*symbol);
    if (original == nullptr) continue;
    const auto [problem, is_new] = problems.try_emplace(original);
    if (is_new) problem->second = what_breaks(check, *original);
    if (problem->second.empty()) continue;
    const Span span = symbol->formula->nodes.back().span;
    Finding finding = check.in_formula(Rule::BrokenAlias, *symbol, span);
    const std::string rewrite = "1*" + std::string(original->name);
    finding.message =
        fmt::format("this is a bare alias of {}, {}", quote(original->name), problem->second);
    finding.help = "compute with it, or use it under its own name";
    if (refers_to_counter(original->formula->nodes.back().kind)) finding.reach = Reach::Profiler;
    if (is_good_advice(check.file, advised_in(check, *symbol), finding.rule, {span, rewrite},
                       Change::Spelling)) {
      finding.help = "write " + truncated(rewrite);
      finding.fix = safe_fix("Multiply by 1", finding.span, rewrite);
    }
    check.report(std::move(finding));
  }
}

}  // namespace countercheck
