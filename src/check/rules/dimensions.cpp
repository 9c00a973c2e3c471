// Judges shapes on each GPU of an architecture. A fault that all of them have is a finding. So is a
// counter that is wrong on all of them in different ways. The other faults become one note.
#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/rewrites.hpp"
#include "check/rules/shape_wording.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/doubtful_sums.hpp"
#include "model/catalog/architecture.hpp"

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

bool is_only_the_profilers(ShapeFaultKind kind) {
  return kind == ShapeFaultKind::Swapped || kind == ShapeFaultKind::WrongOrder ||
         kind == ShapeFaultKind::LuckyOrder;
}

// A ratio that another counter uses is a step on the way, and is judged there.
bool is_unreduced_ratio(const ArchitectureCheck& check, const Symbol& symbol,
                        const ShapeInfo& value) {
  return value.known && value.is_ratio && !value.miscomputed && value.shape.records > 1 &&
         !check.facts.is_used[symbol.index];
}

std::vector<std::string> names_of_gpus(const std::vector<ShapeInference*>& gpus) {
  std::vector<std::string> names;
  names.reserve(gpus.size());
  for (const ShapeInference* shapes : gpus) names.push_back(shapes->gpu().name);
  return names;
}

UnitInference& units_on(ScopeFacts& facts, const ShapeInference& shapes) {
  return facts.units[static_cast<std::size_t>(&shapes - facts.shapes.data())];
}

using Occurrences = std::map<std::tuple<std::uint32_t, std::uint32_t, Rule>, Occurrence>;

Occurrences find_occurrences(ArchitectureCheck& check, const Symbol& symbol) {
  Occurrences occurrences;
  const auto record = [&](Rule rule, Span span, std::optional<ShapeFault> fault,
                          ShapeInference& shapes) {
    occurrences.insert({{span.begin, span.end, rule}, {fault, {}}})
        .first->second.gpus.push_back(&shapes);
  };
  for (ShapeInference& shapes : check.facts.shapes) {
    if (is_unreduced_ratio(check, symbol, shapes.shape_of(symbol))) {
      record(Rule::UnreducedRatio, symbol.formula->nodes.back().outer, std::nullopt, shapes);
    }
    if (!shapes.has_faults(symbol)) continue;
    FormulaShapes inferred = shapes.infer(symbol);
    drop_intended_sums(symbol, units_on(check.facts, shapes), inferred);
    for (const ShapeFault& fault : inferred.faults) {
      if (symbol.is_metric && is_only_the_profilers(fault.kind)) continue;
      record(rule_of(fault.kind), span_of(*symbol.formula, fault), fault, shapes);
    }
  }
  return occurrences;
}

/// A finding that holds on only some GPUs.
struct PartialFinding {
  Finding finding;
  std::vector<ShapeInference*> gpus;
  bool is_reported = false;
};

class DimensionCheck {
 public:
  explicit DimensionCheck(ArchitectureCheck& check) : check_(check) {}

  // After all that the symbol uses.
  void judge(const Symbol& symbol) {
    Standing standing;
    add_own_faults(symbol, standing);
    for (const Symbol* operand : symbol.operands) {
      const auto used = standings_.find(operand);
      if (used == standings_.end()) continue;
      standing.is_settled |= used->second.is_settled;
      standing.errors.insert(used->second.errors.begin(), used->second.errors.end());
    }
    if (!standing.is_settled && standing.errors.size() == check_.facts.shapes.size()) {
      report_on_all(symbol, standing);
      standing.is_settled = true;
    }
    if (standing.is_settled || !standing.errors.empty()) standings_[&symbol] = std::move(standing);
  }

  void keep_the_rest_for_note() {
    for (const PartialFinding& partial : partial_) {
      if (!partial.is_reported) keep_for_note(check_, partial.finding, names_of_gpus(partial.gpus));
    }
  }

 private:
  struct Standing {
    bool is_settled = false;  ///< An error is reported in it, or in what it uses.
    /// The first error on each GPU that has one, in the order of the GPUs.
    std::map<const ShapeInference*, PartialFinding*> errors;
  };

  void add_own_faults(const Symbol& symbol, Standing& standing) {
    std::map<const ShapeInference*, FormulaShapes> details;
    for (const auto& [place, occurrence] : find_occurrences(check_, symbol)) {
      const bool on_all = occurrence.gpus.size() == check_.facts.shapes.size();
      if (on_all ? check_.file.findings.is_full() : partial_.size() > max_findings) continue;
      const auto [begin, end, rule] = place;
      ShapeInference& shapes = *occurrence.gpus.front();
      const auto [detail, is_new] = details.try_emplace(&shapes);
      if (is_new) {
        detail->second = shapes.infer(symbol);
        drop_intended_sums(symbol, units_on(check_.facts, shapes), detail->second);
      }
      Finding finding = check_.in_formula(rule, symbol, {begin, end});
      set_message(finding, {symbol, detail->second.nodes, shapes.gpu(), occurrence.fault,
                            check_.file.target.release, check_.facts.is_used[symbol.index]});
      if (symbol.is_metric) finding.consequence.clear();
      offer_rewrite(check_, {symbol, detail->second, units_on(check_.facts, shapes)},
                    occurrence.fault, finding);
      const bool is_error = finding.severity == Severity::Error;
      if (on_all) {
        standing.is_settled |= is_error;
        check_.report(std::move(finding));
        continue;
      }
      partial_.push_back({std::move(finding), occurrence.gpus});
      if (!is_error) continue;
      for (const ShapeInference* gpu : occurrence.gpus) {
        standing.errors.emplace(gpu, &partial_.back());
      }
    }
  }

  // One of the errors words the finding, and the others become its notes.
  void report_on_all(const Symbol& symbol, const Standing& standing) {
    std::vector<PartialFinding*> causes;
    for (const auto& [gpu, cause] : standing.errors) {
      if (std::find(causes.begin(), causes.end(), cause) == causes.end()) causes.push_back(cause);
    }
    std::stable_partition(causes.begin(), causes.end(), [&](const PartialFinding* cause) {
      return cause->finding.counter == symbol.name;
    });
    Finding finding = causes.front()->finding;
    if (finding.counter != symbol.name) {
      finding.span =
          check_.in_formula(finding.rule, symbol, symbol.formula->nodes.back().outer).span;
      finding.counter = symbol.name;
      finding.fix.reset();
    }
    finding.message = stated_on_its_gpus(*causes.front(), symbol);
    finding.message_names_gpu = true;
    finding.consequence.clear();
    finding.notes.emplace_back("it is wrong on the other GPUs of the architecture too:");
    for (PartialFinding* cause : causes) {
      cause->is_reported = true;
      if (cause != causes.front()) finding.notes.push_back(stated_on_its_gpus(*cause, symbol));
    }
    check_.report(std::move(finding));
  }

  static std::string stated_on_its_gpus(const PartialFinding& partial, const Symbol& user) {
    std::vector<std::string> names = names_of_gpus(partial.gpus);
    const Finding& finding = partial.finding;
    const std::string place = finding.counter == user.name ? "" : " in " + quote(finding.counter);
    if (!finding.message_names_gpu) {
      return fmt::format("on {}{}, {}", in_prose(names), place, sentence_of(finding));
    }
    names.erase(names.begin());
    return fmt::format("{}{}{}", place.empty() ? "" : place.substr(1) + ", ", sentence_of(finding),
                       names.empty() ? "" : " (likewise on " + in_prose(names) + ")");
  }

  ArchitectureCheck& check_;
  std::map<const Symbol*, Standing> standings_;  // Of those that have errors.
  std::deque<PartialFinding> partial_;
};

}  // namespace

void check_dimensions(ArchitectureCheck& check) {
  DimensionCheck dimensions(check);
  for (const Symbol* symbol : in_linked_order(check.symbols)) {
    if (symbol->formula != nullptr && symbol->formula->complete) dimensions.judge(*symbol);
  }
  dimensions.keep_the_rest_for_note();
}

void keep_for_note(ArchitectureCheck& check, const Diagnostic& finding,
                   const std::vector<std::string>& gpus) {
  auto& kept = check.file.on_some_gpus.by_start;
  DeviceFindings::Entry& entry =
      kept.try_emplace(finding.span.begin, DeviceFindings::Entry{finding, {}}).first->second;
  entry.finding.architectures.push_back(check.scope.architecture());
  entry.gpus.insert(gpus.begin(), gpus.end());
}

Diagnostics note_on_device_findings(const DeviceFindings& partial) {
  Diagnostics diagnostics;
  if (partial.by_start.empty()) return diagnostics;
  const DeviceFindings::Entry& first = partial.by_start.begin()->second;
  Diagnostic& note = add(diagnostics, Rule::DependsOnGpu, first.finding.span, {},
                         "name your GPU, as in --gpu '" + *first.gpus.begin() + "'");
  note.counter = first.finding.counter;
  note.notes.push_back(sentence_of(first.finding));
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
  if (other_gpus.empty()) return diagnostics;
  note.notes.push_back(fmt::format("the GPU also decides on {}, with a fault on one or more of {}",
                                   pluralize(partial.by_start.size() - alike, "other place"),
                                   in_prose({other_gpus.begin(), other_gpus.end()})));
  return diagnostics;
}

}  // namespace countercheck
