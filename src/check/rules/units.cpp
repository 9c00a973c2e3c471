// Judges what formulas mean: their units, and the scopes of their parts.
#include <algorithm>
#include <set>

#include "check/rules/families.hpp"
#include "check/rules/unit_wording.hpp"
#include "model/analysis/doubtful_sums.hpp"

namespace countercheck {
namespace {

bool has_unit_fault(UnitInference& units, const Symbol& symbol, UnitFaultKind kind) {
  const std::vector<UnitFault>& faults = units.faults_of(symbol);
  return std::any_of(faults.begin(), faults.end(),
                     [&](const UnitFault& fault) { return fault.kind == kind; });
}

// Backwards, so that each counter comes after all that use it.
std::vector<bool> find_made_up_for(ScopeFacts& facts, UnitFaultKind kind) {
  UnitInference& units = facts.units.front();
  std::vector<bool> made_up_for(facts.scope.size());
  for (auto next = facts.linked.rbegin(); next != facts.linked.rend(); ++next) {
    const Symbol& user = **next;
    if (user.source == nullptr) continue;
    const Measure& value = units.measure_of(user);
    const bool carries_it = kind == UnitFaultKind::MisscaledShare
                                ? percent_at_full_load(value, 100, 1) > 0 || value.is_rescaled
                                : !value.requests.empty();
    const bool is_right = carries_it && !has_unit_fault(units, user, kind);
    if (!is_right && !made_up_for[user.index]) continue;
    for (const Symbol* operand : user.operands) {
      if (operand != nullptr) made_up_for[operand->index] = true;
    }
  }
  return made_up_for;
}

// Whether the fault is told of elsewhere, or is only a step on the way to a right value.
bool is_not_its_own(ScopeFacts& facts, UnitInference& units, const Symbol& symbol,
                    const UnitFault& fault) {
  if (fault.kind != UnitFaultKind::MisscaledShare &&
      fault.kind != UnitFaultKind::WrongRequestSize) {
    return false;
  }
  const auto has_it_too = [&](const Symbol* operand) {
    return operand != nullptr && has_unit_fault(units, *operand, fault.kind);
  };
  if (std::any_of(symbol.operands.begin(), symbol.operands.end(), has_it_too)) return true;
  // A factor or a term in another formula can make up for a fault of the whole.
  const bool is_of_whole = fault.node + 1 == symbol.operands.size();
  if (!is_of_whole || !facts.is_used[symbol.index]) return false;
  const auto [known, is_new] = facts.is_made_up_for.try_emplace(fault.kind);
  if (is_new) known->second = find_made_up_for(facts, fault.kind);
  return known->second[symbol.index];
}

// A clock or a ratio that is summed spoils the scale too, and has a finding of its own.
bool has_doubtful_sum(ShapeInference& shapes, UnitInference& units, const Symbol& symbol) {
  if (shapes.shape_of(symbol).miscomputed) return true;
  if (!shapes.has_faults(symbol)) return false;
  FormulaShapes inferred = shapes.infer(symbol);
  drop_intended_sums(symbol, units, inferred);
  return !inferred.faults.empty();
}

bool depends_on_scale(UnitFaultKind kind) {
  return kind == UnitFaultKind::MisscaledShare || kind == UnitFaultKind::UnlikeScopes;
}

/// One fault, with the GPUs that have it. The first of them words it.
struct UnitOccurrence {
  UnitFault fault;
  UnitInference* units;
  std::vector<std::string> gpus;
};

std::vector<UnitOccurrence> find_unit_occurrences(ScopeFacts& facts, const Symbol& symbol) {
  std::vector<UnitOccurrence> occurrences;
  for (std::size_t gpu = 0; gpu < facts.units.size(); ++gpu) {
    UnitInference& units = facts.units[gpu];
    std::set<UnitFaultKind> told;  // One mistake is often made in each term.
    for (const UnitFault& fault : units.faults_of(symbol)) {
      if (!told.insert(fault.kind).second || is_not_its_own(facts, units, symbol, fault) ||
          (depends_on_scale(fault.kind) && has_doubtful_sum(facts.shapes[gpu], units, symbol))) {
        continue;
      }
      const auto is_it = [&](const UnitOccurrence& one) { return one.fault.kind == fault.kind; };
      auto known = std::find_if(occurrences.begin(), occurrences.end(), is_it);
      if (known == occurrences.end()) known = occurrences.insert(known, {fault, &units, {}});
      known->gpus.push_back(units.gpu().name);
    }
    // Only a share's ceiling differs from GPU to GPU.
    if (occurrences.empty() && units.measure_of(symbol).share == Measure::Share::None) break;
  }
  return occurrences;
}

}  // namespace

void check_units(ArchitectureCheck& check) {
  for (const Symbol* symbol : check.symbols) {
    if (check.file.findings.is_full()) return;
    if (symbol->formula == nullptr || !symbol->formula->complete) continue;
    const std::vector<Node>& nodes = symbol->formula->nodes;
    const bool computes = std::any_of(nodes.begin(), nodes.end(),
                                      [](const Node& node) { return is_binary(node.kind); });
    if (!computes && symbol->unit.empty()) continue;
    for (const UnitOccurrence& found : find_unit_occurrences(check.facts, *symbol)) {
      Finding finding = finding_on_units(check, *symbol, found.fault, *found.units);
      if (found.gpus.size() == check.facts.gpus.size()) {
        check.report(std::move(finding));
      } else {
        keep_for_note(check, finding, found.gpus);
      }
    }
  }
}

}  // namespace countercheck
