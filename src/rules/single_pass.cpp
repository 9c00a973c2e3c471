// Formulas that no single pass can collect.
#include <algorithm>
#include <map>

#include "analysis/slots.hpp"
#include "rules/families.hpp"
#include "rules/wording.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

Finding finding_on(ArchitectureCheck& check, Rule rule, const Symbol& symbol) {
  return check.in_formula(rule, symbol, symbol.formula->nodes.back().outer);
}

void report_overfull(ArchitectureCheck& check, const Symbol& symbol, const SlotUse& use,
                     const std::vector<EventUse>& events) {
  Finding finding = finding_on(check, Rule::TooManyEvents, symbol);
  if (!use.limit_measured) finding.severity = Severity::Warning;
  finding.message = "no pass can collect this on ";
  finding.message_after_architectures =
      fmt::format(": it needs {} slots of {}, which has {}", use.used, use.block, use.limit);
  std::multimap<const Symbol*, EventUse> in_block;
  for (const EventUse event : events) {
    if (slot_block_of(*event.counter, check.hardware) == use.block) {
      in_block.emplace(event.counter, event);
    }
  }
  // In the order in which the formulas name them.
  std::vector<std::string> requesters;
  for (const Symbol* part : closure_of(symbol)) {
    const auto [first, last] = in_block.equal_range(part);
    for (auto entry = first; entry != last; ++entry) requesters.push_back(describe(entry->second));
  }
  finding.notes.push_back("they go to " + in_prose(requesters, 12));
  if (requesters.size() < use.used) finding.notes.emplace_back("an accumulate takes two slots");
  finding.help = "make it a metric, under 'countercheck:': a metric may span passes";
  check.report(std::move(finding));
}

void report_clash(ArchitectureCheck& check, const Symbol& symbol, EventUse first, EventUse second) {
  Finding finding = finding_on(check, rule_of_clash(first, second), symbol);
  finding.severity = Severity::Error;
  finding.message = describe_clash(first, second);
  finding.help = "use only one of them in a formula, and collect the other in another pass";
  check.report(std::move(finding));
}

bool fits_one_pass(ArchitectureCheck& check, const Symbol& symbol,
                   const std::vector<EventUse>& events) {
  if (events.size() < 2) return true;
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    if (check.owns(symbol)) {
      report_clash(check, symbol, clashes.front().first, clashes.front().second);
    }
    return false;
  }
  const std::vector<SlotUse> slots = count_slots(events, check.hardware);
  const auto overfull = std::find_if(slots.begin(), slots.end(), is_overfull);
  if (overfull == slots.end()) return true;
  if (check.owns(symbol)) report_overfull(check, symbol, *overfull, events);
  return false;
}

}  // namespace

void check_single_pass(ArchitectureCheck& check) {
  EventFinder finder(check.scope);
  // By symbol index. Counters that use one which cannot be collected stay quiet.
  std::vector<bool> is_settled(check.scope.size());
  const auto settled = [&](const Symbol* operand) {
    return operand != nullptr && is_settled[operand->index];
  };
  for (const Symbol* symbol : check.scope.linked()) {
    if (symbol->kind != SymbolKind::Derived || !symbol->resolved || symbol->is_metric) continue;
    const auto& operands = symbol->operands;
    is_settled[symbol->index] = std::any_of(operands.begin(), operands.end(), settled) ||
                                !fits_one_pass(check, *symbol, finder.events_of(*symbol)) ||
                                finder.has_very_many(*symbol);
  }
}

}  // namespace countercheck
