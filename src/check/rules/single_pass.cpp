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

/// Why one pass cannot collect some events.
struct PassConflict {
  std::optional<std::pair<EventUse, EventUse>> clash;
  std::optional<SlotUse> overfull;
};

std::optional<PassConflict> find_pass_conflict(const std::vector<EventUse>& events,
                                               const Hardware& hardware) {
  if (events.size() < 2) return std::nullopt;
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    return PassConflict{clashes.front(), std::nullopt};
  }
  for (const SlotUse& use : count_slots(events, hardware)) {
    if (is_overfull(use)) return PassConflict{std::nullopt, use};
  }
  return std::nullopt;
}

bool uses_uncollectable(const ScopeFacts& facts, const Symbol& symbol) {
  return std::any_of(symbol.operands.begin(), symbol.operands.end(), [&](const Symbol* operand) {
    return operand != nullptr && facts.fits_no_pass[operand->index];
  });
}

void find_uncollectable(ScopeFacts& facts) {
  facts.fits_no_pass.resize(facts.scope.size());
  for (const Symbol* symbol : facts.linked) {
    if (symbol->kind != SymbolKind::Derived || !symbol->resolved || symbol->is_metric) continue;
    facts.fits_no_pass[symbol->index] =
        uses_uncollectable(facts, *symbol) || facts.events.has_very_many(*symbol) ||
        find_pass_conflict(facts.events.events_of(*symbol), facts.hardware);
  }
}

}  // namespace

void check_single_pass(ArchitectureCheck& check) {
  ScopeFacts& facts = check.facts;
  if (facts.fits_no_pass.empty()) find_uncollectable(facts);
  for (const Symbol* symbol : check.symbols) {
    // Counters that use one which cannot be collected stay quiet.
    if (!facts.fits_no_pass[symbol->index] || uses_uncollectable(facts, *symbol)) continue;
    const std::vector<EventUse> events = facts.events.events_of(*symbol);
    const auto [clash, overfull] =
        find_pass_conflict(events, check.hardware).value_or(PassConflict{});
    if (clash) report_clash(check, *symbol, clash->first, clash->second);
    if (overfull) report_overfull(check, *symbol, *overfull, events);
  }
}

}  // namespace countercheck
