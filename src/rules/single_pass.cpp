// Formulas that no single pass can collect.
#include <fmt/core.h>

#include <algorithm>

#include "rules/families.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

// Where limits are unknown, a chain of counters could make the sets grow quadratically.
constexpr std::size_t most_events_followed = 256;

/// A symbol's distinct events; nothing once it cannot be collected, so that its users stay quiet.
using Events = std::optional<std::vector<EventUse>>;

Events gather(const Symbol& symbol, const std::vector<Events>& known) {
  std::vector<EventUse> events;
  if (!symbol.resolved) return std::nullopt;
  std::size_t distinct = 0;
  for (std::size_t i = 0; i < symbol.operands.size(); ++i) {
    const Symbol* operand = symbol.operands[i];
    if (operand == nullptr || operand->kind == SymbolKind::Constant) continue;
    if (operand->kind == SymbolKind::Hardware) {
      events.push_back(
          use_of(*operand, accumulation_of(*symbol.formula, symbol.formula->nodes[i])));
    } else if (const Events& inner = known[operand->index]) {
      events.insert(events.end(), inner->begin(), inner->end());
    } else {
      return std::nullopt;
    }
    if (events.size() > 2 * distinct + most_events_followed) {
      sort_and_deduplicate(events);
      distinct = events.size();
    }
  }
  sort_and_deduplicate(events);
  return events;
}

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
    if (slot_block_of(*event.counter, check.hardware) == use.block)
      requesters.push_back(describe(event));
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
  return events.size() <= most_events_followed;
}

}  // namespace

void check_passes(ArchitectureCheck& check) {
  std::vector<Events> known(check.scope.size());
  for (const Symbol* symbol : check.scope.linked()) {
    if (symbol->kind != SymbolKind::Derived) continue;
    Events events = gather(*symbol, known);
    if (events && fits_one_pass(check, *symbol, *events)) known[symbol->index] = std::move(events);
  }
}

}  // namespace countercheck
