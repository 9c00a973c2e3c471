// Formulas that no single pass can collect.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/slots.hpp"
#include "rules/families.hpp"
#include "rules/wording.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

Diagnostic* open(ArchitectureCheck& check, Rule rule, const Symbol& symbol) {
  if (symbol.site.document != &check.file.document) return nullptr;
  return check.file.findings.open_in_formula(rule, symbol, symbol.formula->nodes.back().outer);
}

void report_overfull(ArchitectureCheck& check, const Symbol& symbol, const SlotUse& use,
                     const std::vector<EventUse>& events) {
  Diagnostic* diagnostic = open(check, Rule::TooManyEvents, symbol);
  if (diagnostic == nullptr) return;
  if (!use.limit_measured) diagnostic->severity = Severity::Warning;
  diagnostic->message =
      fmt::format("no pass can collect this on {}: it needs {} slots of {}, which has {}",
                  these_architectures, use.used, use.block, use.limit);
  std::vector<std::string> requesters;
  for (const EventUse event : events) {
    if (slot_block_of(*event.counter, check.hardware) == use.block) {
      requesters.push_back(describe(event));
    }
  }
  diagnostic->notes.push_back("they go to " + in_prose(requesters, 12));
  if (requesters.size() < use.used) diagnostic->notes.emplace_back("an accumulate takes two slots");
  diagnostic->help = "collect its parts in separate passes, and combine the results afterwards";
}

bool fits_one_pass(ArchitectureCheck& check, const Symbol& symbol,
                   const std::vector<EventUse>& events) {
  if (events.size() < 2) return true;
  if (const auto clashes = find_clashes(events); !clashes.empty()) {
    const auto [first, second] = clashes.front();
    if (Diagnostic* diagnostic = open(check, rule_of_clash(first, second), symbol)) {
      diagnostic->severity = Severity::Error;
      diagnostic->message = describe_clash(first, second);
      diagnostic->help = "use only one of them in a formula, and collect the other in another pass";
    }
    return false;
  }
  for (const SlotUse& use : count_slots(events, check.hardware)) {
    if (!is_overfull(use)) continue;
    report_overfull(check, symbol, use, events);
    return false;
  }
  return true;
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
    if (symbol->kind != SymbolKind::Derived || !symbol->resolved) continue;
    const auto& operands = symbol->operands;
    is_settled[symbol->index] = std::any_of(operands.begin(), operands.end(), settled) ||
                                !fits_one_pass(check, *symbol, finder.events_of(*symbol)) ||
                                finder.has_very_many(*symbol);
  }
}

}  // namespace countercheck
