#include "model/analysis/events.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/format.hpp"

namespace countercheck {

namespace {

constexpr std::size_t very_many_events = 256;

// An input of no known block is an event of its own.
auto identity_of(EventUse use) {
  const Symbol& counter = *use.counter;
  const std::uint32_t number = counter.block.empty() ? counter.index : event_number(counter);
  return std::make_pair(counter.block, number);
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

bool same_event(EventUse a, EventUse b) { return identity_of(a) == identity_of(b); }

void sort_and_deduplicate(std::vector<EventUse>& events) {
  const auto key = [](EventUse use) {
    return std::make_tuple(identity_of(use), use.mode, use.counter->name);
  };
  std::sort(events.begin(), events.end(), [&](EventUse a, EventUse b) { return key(a) < key(b); });
  events.erase(std::unique(events.begin(), events.end()), events.end());
}

bool events_clash(EventUse a, EventUse b) {
  if (a.counter == b.counter) return a.mode != b.mode;
  return a.mode == b.mode && same_event(a, b);
}

std::vector<std::pair<EventUse, EventUse>> find_clashes(const std::vector<EventUse>& events) {
  std::vector<std::pair<EventUse, EventUse>> clashes;
  if (events.size() < 2) return clashes;
  std::vector<EventUse> sorted = events;
  sort_and_deduplicate(sorted);
  std::size_t first = 0;  // Of the uses of the same event.
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (!same_event(sorted[first], sorted[i])) first = i;
    for (std::size_t k = first; k < i; ++k) {
      if (!events_clash(sorted[k], sorted[i])) continue;
      clashes.emplace_back(sorted[k], sorted[i]);
      break;
    }
  }
  return clashes;
}

std::vector<EventUse> EventFinder::walk(const Symbol& root) const {
  if (is_measured(root)) return {use_of(root)};
  std::vector<EventUse> events;
  std::unordered_set<const Symbol*> seen;
  std::vector<const Symbol*> pending{&root};
  while (!pending.empty()) {
    const Symbol& user = *pending.back();
    pending.pop_back();
    for (std::size_t i = 0; i < user.operands.size(); ++i) {
      const Symbol* operand = user.operands[i];
      if (operand == nullptr) continue;
      if (is_measured(*operand)) {
        events.push_back(use_of(*operand, accumulation_of(user.formula->nodes[i])));
        continue;
      }
      if (!seen.insert(operand).second) continue;
      if (const auto& known = known_[operand->index]) {
        events.insert(events.end(), known->begin(), known->end());
      } else {
        pending.push_back(operand);
      }
    }
  }
  sort_and_deduplicate(events);
  return events;
}

void EventFinder::catch_up() {
  known_.resize(scope_.size(), std::vector<EventUse>());
  const auto has_no_entry = [&](const Symbol* operand) {
    return operand != nullptr && !known_[operand->index];
  };
  for (; done_ < scope_.linked().size(); ++done_) {
    const Symbol& symbol = *scope_.linked()[done_];
    auto& entry = known_[symbol.index];
    if (std::any_of(symbol.operands.begin(), symbol.operands.end(), has_no_entry)) {
      entry.reset();
      continue;
    }
    entry = walk(symbol);
    if (entry->size() > very_many_events) entry.reset();
  }
}

bool EventFinder::has_very_many(const Symbol& symbol) {
  catch_up();
  return !known_[symbol.index];
}

std::vector<EventUse> EventFinder::events_of(const Symbol& symbol) {
  return has_very_many(symbol) ? walk(symbol) : *known_[symbol.index];
}

}  // namespace countercheck
