#include "analysis/slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "support/text.hpp"

namespace countercheck {
namespace {

auto identity_of(EventUse use) {
  return std::make_tuple(use.counter->block, event_number(*use.counter));
}

// The uses of one event next to each other, the plain ones first.
std::vector<EventUse> by_event(std::vector<EventUse> events) {
  std::sort(events.begin(), events.end(), [](EventUse a, EventUse b) {
    return std::make_tuple(identity_of(a), a.mode, a.counter->index) <
           std::make_tuple(identity_of(b), b.mode, b.counter->index);
  });
  return events;
}

}  // namespace

EventUse use_of(const Symbol& counter, Accumulation mode) {
  const std::uint64_t flags = counter.event >> 32U;
  const bool own_mode = mode == Accumulation::None && (flags == 1 || flags == 2);
  return {&counter, own_mode ? static_cast<Accumulation>(flags) : mode};
}

std::string describe(EventUse use) {
  if (use == use_of(*use.counter)) return truncated(use.counter->name);
  return fmt::format("accumulate({},{})", truncated(use.counter->name), name_of(use.mode));
}

std::vector<const Symbol*> closure_of(const Symbol& symbol) {
  std::vector<const Symbol*> closure;
  std::unordered_set<const Symbol*> seen;
  std::vector<const Symbol*> pending{&symbol};
  while (!pending.empty()) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || !seen.insert(next).second) continue;
    closure.push_back(next);
    pending.insert(pending.end(), next->operands.rbegin(), next->operands.rend());
  }
  return closure;
}

std::vector<const Symbol*> topological_order(const Symbol& symbol) {
  std::vector<const Symbol*> closure = closure_of(symbol);
  std::sort(closure.begin(), closure.end(),
            [](const Symbol* a, const Symbol* b) { return a->rank < b->rank; });
  return closure;
}

std::vector<EventUse> events_of(const Symbol& symbol) {
  if (symbol.kind == SymbolKind::Hardware) return {use_of(symbol)};
  std::vector<EventUse> events;
  for (const Symbol* user : closure_of(symbol)) {
    for (std::size_t i = 0; i < user->operands.size(); ++i) {
      const Symbol* operand = user->operands[i];
      if (operand == nullptr || operand->kind != SymbolKind::Hardware) continue;
      events.push_back(use_of(*operand, accumulation_of(*user->formula, user->formula->nodes[i])));
    }
  }
  sort_and_deduplicate(events);
  return by_event(std::move(events));
}

void sort_and_deduplicate(std::vector<EventUse>& events) {
  std::sort(events.begin(), events.end());
  events.erase(std::unique(events.begin(), events.end()), events.end());
}

std::string_view slot_block_of(const Symbol& counter, const Hardware& hardware) {
  const Block* block = find_block(hardware, counter.block);
  return block != nullptr ? block->slots_of : counter.block;
}

std::vector<SlotUse> count_slots(const std::vector<EventUse>& events, const Hardware& hardware) {
  std::vector<SlotUse> slots;
  const std::vector<EventUse> sorted = by_event(events);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const auto name = slot_block_of(*sorted[i].counter, hardware);
    auto use = std::find_if(slots.rbegin(), slots.rend(),
                            [&](const SlotUse& other) { return other.block == name; });
    if (use == slots.rend()) {
      const Block* block = find_block(hardware, name);
      slots.push_back({name, 0, block != nullptr ? block->slots : 0,
                       block != nullptr && block->evidence != Evidence::Transcribed});
      use = slots.rbegin();
    }
    const bool follows_plain = i > 0 && sorted[i - 1].mode == Accumulation::None &&
                               identity_of(sorted[i - 1]) == identity_of(sorted[i]);
    use->used += sorted[i].mode == Accumulation::None || follows_plain ? 1 : 2;
  }
  return slots;
}

bool events_clash(EventUse a, EventUse b) {
  if (a.counter == b.counter) return a.mode != b.mode;
  return a.mode == b.mode && identity_of(a) == identity_of(b);
}

std::vector<std::pair<EventUse, EventUse>> find_clashes(const std::vector<EventUse>& events) {
  std::vector<std::pair<EventUse, EventUse>> clashes;
  if (events.size() < 2) return clashes;
  const std::vector<EventUse> sorted = by_event(events);
  std::size_t first = 0;  // Of the uses of the same event.
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (identity_of(sorted[first]) != identity_of(sorted[i])) first = i;
    for (std::size_t k = first; k < i; ++k) {
      if (!events_clash(sorted[k], sorted[i])) continue;
      clashes.emplace_back(sorted[k], sorted[i]);
      break;
    }
  }
  return clashes;
}

const std::vector<EventUse>& EventFinder::events_of(const Symbol& symbol) {
  constexpr std::size_t most_events = 256;
  if (symbol.kind == SymbolKind::Hardware) return known_[&symbol] = {use_of(symbol)};
  std::vector<const Symbol*> fresh;
  for (std::vector<const Symbol*> pending{&symbol}; !pending.empty();) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || next->kind != SymbolKind::Derived || !known_.try_emplace(next).second)
      continue;
    fresh.push_back(next);
    pending.insert(pending.end(), next->operands.begin(), next->operands.end());
  }
  std::sort(fresh.begin(), fresh.end(),
            [](const Symbol* a, const Symbol* b) { return a->rank < b->rank; });
  for (const Symbol* user : fresh) {
    std::set<EventUse> events;
    for (std::size_t i = 0; i < user->operands.size() && events.size() < most_events; ++i) {
      const Symbol* operand = user->operands[i];
      if (operand == nullptr) continue;
      if (operand->kind == SymbolKind::Hardware) {
        events.insert(use_of(*operand, accumulation_of(*user->formula, user->formula->nodes[i])));
      } else {
        events.insert(known_[operand].begin(), known_[operand].end());
      }
    }
    known_[user].assign(events.begin(), events.end());
  }
  return known_[&symbol];
}

}  // namespace countercheck
