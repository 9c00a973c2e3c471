// Formulas that no single pass can collect.
#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/wording.hpp"
#include "model/analysis/slots.hpp"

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

void report_misfit(ArchitectureCheck& check, const Symbol& symbol) {
  const std::vector<EventUse> events = check.facts.events.events_of(symbol);
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    return report_clash(check, symbol, clashes.front().first, clashes.front().second);
  }
  const std::vector<SlotUse> slots = count_slots(events, check.hardware);
  const auto overfull = std::find_if(slots.begin(), slots.end(), is_overfull);
  if (overfull != slots.end()) report_overfull(check, symbol, *overfull, events);
}

bool fits_one_pass(ScopeFacts& facts, const Symbol& symbol) {
  if (facts.events.has_very_many(symbol)) return false;
  const std::vector<EventUse> events = facts.events.events_of(symbol);
  if (events.size() < 2) return true;
  const std::vector<SlotUse> slots = count_slots(events, facts.hardware);
  return find_clashes(events).empty() && std::none_of(slots.begin(), slots.end(), is_overfull);
}

bool uses_a_misfit(const ScopeFacts& facts, const Symbol& symbol) {
  return std::any_of(symbol.operands.begin(), symbol.operands.end(), [&](const Symbol* operand) {
    return operand != nullptr && facts.fits_no_pass[operand->index];
  });
}

void find_misfits(ScopeFacts& facts) {
  facts.fits_no_pass.resize(facts.scope.size());
  for (const Symbol* symbol : facts.linked) {
    if (symbol->kind != SymbolKind::Derived || !symbol->resolved || symbol->is_metric) continue;
    facts.fits_no_pass[symbol->index] =
        uses_a_misfit(facts, *symbol) || !fits_one_pass(facts, *symbol);
  }
}

}  // namespace

void check_single_pass(ArchitectureCheck& check) {
  if (check.facts.fits_no_pass.empty()) find_misfits(check.facts);
  for (const Symbol* symbol : check.symbols) {
    // Counters that use one which cannot be collected stay quiet.
    if (check.facts.fits_no_pass[symbol->index] && !uses_a_misfit(check.facts, *symbol)) {
      report_misfit(check, *symbol);
    }
  }
}

}  // namespace countercheck
