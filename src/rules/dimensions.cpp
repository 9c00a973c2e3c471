// Judges shapes on each GPU of the target, and keeps the findings that hold on all.
#include <map>
#include <tuple>

#include "catalog/architecture.hpp"
#include "rules/families.hpp"
#include "rules/shape_wording.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

/// One finding, with the GPUs that have it. The first of them words it.
struct Occurrence {
  std::optional<ShapeFault> fault;  // Nothing for an unreduced ratio.
  std::vector<ShapeInference*> gpus;
};

Span span_of(const Expression& formula, const ShapeFault& fault) {
  const Node& node = formula.nodes[fault.node];
  if (fault.kind == ShapeFaultKind::OutOfRange) return node.axes[fault.axis].indices;
  if (fault.kind == ShapeFaultKind::AbsentDimension) return node.axes[fault.axis].name;
  return node.span;
}

// A ratio that another counter uses is a step on the way, and is judged there.
bool is_unreduced_ratio(const ArchitectureCheck& check, const Symbol& symbol,
                        const ShapeInfo& value) {
  return value.known && value.is_ratio && !value.miscomputed && value.shape.records > 1 &&
         !check.is_used[symbol.index];
}

void check_symbol(ArchitectureCheck& check, const Symbol& symbol) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, Rule>, Occurrence> occurrences;
  const auto sight = [&](Rule rule, Span span, std::optional<ShapeFault> fault,
                         ShapeInference& shapes) {
    occurrences.insert({{span.begin, span.end, rule}, {fault, {}}})
        .first->second.gpus.push_back(&shapes);
  };
  for (ShapeInference& shapes : check.shapes) {
    if (is_unreduced_ratio(check, symbol, shapes.shape_of(symbol))) {
      sight(Rule::UnreducedRatio, symbol.formula->nodes.back().outer, std::nullopt, shapes);
    }
    if (!shapes.has_faults(symbol)) continue;
    for (const ShapeFault& fault : shapes.infer(symbol).faults) {
      sight(rule_of(fault.kind), span_of(*symbol.formula, fault), fault, shapes);
    }
  }
  std::map<const ShapeInference*, FormulaShapes> details;
  for (const auto& [place, occurrence] : occurrences) {
    const auto [begin, end, rule] = place;
    ShapeInference& shapes = *occurrence.gpus.front();
    const auto [detail, is_new] = details.try_emplace(&shapes);
    if (is_new) detail->second = shapes.infer(symbol);
    const ShapeFinding finding{symbol, detail->second.nodes, shapes.gpu(), occurrence.fault};
    if (occurrence.gpus.size() == check.shapes.size()) {
      if (Diagnostic* diagnostic =
              check.file.findings.open_in_formula(rule, symbol, {begin, end})) {
        set_message(*diagnostic, finding);
      }
      continue;
    }
    DeviceFindings& partial = check.file.on_some_gpus;
    const Span span = check.file.findings.locate(*symbol.site.definition, {begin, end});
    if (partial.places.empty()) {
      partial.first.span = span;
      partial.first.counter = symbol.name;
      set_message(partial.first, finding);
    }
    partial.places.insert(span.begin);
    for (const ShapeInference* other : occurrence.gpus) partial.gpus.insert(other->gpu().name);
    partial.first.architectures.push_back(check.scope.architecture());
  }
}

}  // namespace

void check_dimensions(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (symbol->formula != nullptr && symbol->formula->complete) check_symbol(check, *symbol);
  }
}

void report_device_findings(DeviceFindings& partial, Diagnostics& diagnostics) {
  if (partial.places.empty()) return;
  const std::vector<std::string> gpus(partial.gpus.begin(), partial.gpus.end());
  const bool one = partial.places.size() == 1;
  Diagnostic& note = add(
      diagnostics, Rule::DependsOnGpu, partial.first.span,
      (one ? "this is" : "this and " + std::to_string(partial.places.size() - 1) + " more are") +
          std::string(" wrong on ") + in_prose(gpus) +
          ", but right on other GPUs of the architecture",
      "name your GPU, as in --gpu '" + gpus.front() + "'");
  note.notes.push_back(partial.first.message);
  note.counter = partial.first.counter;
  note.architectures = std::move(partial.first.architectures);
  sort_architectures(note.architectures);
}

}  // namespace countercheck
