// Judges shapes on each GPU of an architecture. A fault that all of them have is a finding, and the
// faults that only some have become one note.
#include <fmt/core.h>

#include <map>
#include <set>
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

void keep_for_note(ArchitectureCheck& check, const Diagnostic& finding,
                   const std::vector<ShapeInference*>& gpus) {
  auto& kept = check.file.on_some_gpus.by_start;
  DeviceFindings::Entry& entry =
      kept.try_emplace(finding.span.begin, DeviceFindings::Entry{finding, {}}).first->second;
  entry.finding.architectures.push_back(check.scope.architecture());
  for (const ShapeInference* shapes : gpus) entry.gpus.insert(shapes->gpu().name);
}

void check_symbol(ArchitectureCheck& check, const Symbol& symbol) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, Rule>, Occurrence> occurrences;
  const auto record = [&](Rule rule, Span span, std::optional<ShapeFault> fault,
                          ShapeInference& shapes) {
    occurrences.insert({{span.begin, span.end, rule}, {fault, {}}})
        .first->second.gpus.push_back(&shapes);
  };
  for (ShapeInference& shapes : check.shapes) {
    if (is_unreduced_ratio(check, symbol, shapes.shape_of(symbol))) {
      record(Rule::UnreducedRatio, symbol.formula->nodes.back().outer, std::nullopt, shapes);
    }
    if (!shapes.has_faults(symbol)) continue;
    for (const ShapeFault& fault : shapes.infer(symbol).faults) {
      record(rule_of(fault.kind), span_of(*symbol.formula, fault), fault, shapes);
    }
  }
  std::map<const ShapeInference*, FormulaShapes> details;
  for (const auto& [place, occurrence] : occurrences) {
    const bool on_all = occurrence.gpus.size() == check.shapes.size();
    if (on_all ? check.file.findings.is_full()
               : check.file.on_some_gpus.by_start.size() > max_findings) {
      continue;
    }
    const auto [begin, end, rule] = place;
    ShapeInference& shapes = *occurrence.gpus.front();
    const auto [detail, is_new] = details.try_emplace(&shapes);
    if (is_new) detail->second = shapes.infer(symbol);
    Finding finding = check.in_formula(rule, symbol, {begin, end});
    finding.gpu = shapes.gpu().name;
    set_message(finding, {symbol, detail->second.nodes, shapes.gpu(), occurrence.fault});
    if (on_all) {
      check.report(std::move(finding));
    } else {
      keep_for_note(check, finding, occurrence.gpus);
    }
  }
}

}  // namespace

void check_dimensions(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (symbol->formula != nullptr && symbol->formula->complete) check_symbol(check, *symbol);
  }
}

void report_device_findings(const DeviceFindings& partial, Diagnostics& diagnostics) {
  if (partial.by_start.empty()) return;
  const DeviceFindings::Entry& first = partial.by_start.begin()->second;
  Diagnostic& note = add(diagnostics, Rule::DependsOnGpu, first.finding.span, {},
                         "name your GPU, as in --gpu '" + *first.gpus.begin() + "'");
  note.counter = first.finding.counter;
  note.notes.push_back(first.finding.message);
  std::size_t alike = 0;
  std::set<std::string> other_gpus;
  for (const auto& [start, entry] : partial.by_start) {
    const auto& names = entry.finding.architectures;
    note.architectures.insert(note.architectures.end(), names.begin(), names.end());
    if (entry.gpus == first.gpus) {
      ++alike;
    } else {
      other_gpus.insert(entry.gpus.begin(), entry.gpus.end());
    }
  }
  sort_architectures(note.architectures);
  note.message =
      fmt::format("{} wrong on {}, but right on other GPUs of the architecture",
                  alike == 1 ? "this is" : fmt::format("this and {} more are", alike - 1),
                  in_prose({first.gpus.begin(), first.gpus.end()}));
  if (other_gpus.empty()) return;
  note.notes.push_back(fmt::format("the GPU also decides on {}, with a fault on one or more of {}",
                                   pluralize(partial.by_start.size() - alike, "other place"),
                                   in_prose({other_gpus.begin(), other_gpus.end()})));
}

}  // namespace countercheck
