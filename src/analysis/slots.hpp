#pragma once

#include "analysis/scope.hpp"
#include "catalog/blocks.hpp"

namespace countercheck {

/// A hardware counter, and the mode in which it is collected.
struct EventUse {
  const Symbol* counter;
  Accumulation mode;
};

inline bool operator==(EventUse a, EventUse b) {
  return a.counter == b.counter && a.mode == b.mode;
}
inline bool operator<(EventUse a, EventUse b) {
  return a.counter != b.counter ? a.counter->index < b.counter->index : a.mode < b.mode;
}

/// The low half of an event; the high half holds flags.
inline std::uint32_t event_number(const Symbol& counter) {
  return static_cast<std::uint32_t>(counter.event);
}

/// A hardware counter in `mode`, or in the mode of its own flags.
EventUse use_of(const Symbol& counter, Accumulation mode = Accumulation::None);

/// "SQ_WAVES" or "accumulate(SQ_WAVES,HIGH_RES)".
std::string describe(EventUse use);

/// The linked symbol and all that it uses, each once, in the order of the formulas' text.
std::vector<const Symbol*> closure_of(const Symbol& symbol);

/// The same for a resolved symbol, with each one after those that it uses.
std::vector<const Symbol*> topological_order(const Symbol& symbol);

/// The distinct events that collecting a linked symbol takes.
std::vector<EventUse> events_of(const Symbol& symbol);

void sort_and_deduplicate(std::vector<EventUse>& events);

/// `events_of` for many symbols of one scope, which may share long chains of formulas. Of a counter
/// with far more events than any pass can hold, it gives only the first.
class EventFinder {
 public:
  const std::vector<EventUse>& events_of(const Symbol& symbol);

 private:
  std::unordered_map<const Symbol*, std::vector<EventUse>> known_;
};

struct SlotUse {
  std::string_view block;
  std::uint32_t used = 0;
  std::uint32_t limit = 0;  ///< 0 if unknown.
  bool limit_measured = false;
};

inline bool is_overfull(const SlotUse& use) { return use.limit > 0 && use.used > use.limit; }

/// The block whose registers count an event.
std::string_view slot_block_of(const Symbol& counter, const Hardware& hardware);

/// The slots that distinct events take in one pass, by block. An accumulated event takes a hidden
/// second slot for its plain form, unless the pass has that anyway.
std::vector<SlotUse> count_slots(const std::vector<EventUse>& events, const Hardware& hardware);

/// Whether two uses spoil each other in one pass: one counter in two modes, or one event under two
/// names.
bool events_clash(EventUse a, EventUse b);

/// Each of these distinct events that spoils an earlier one, after that one.
std::vector<std::pair<EventUse, EventUse>> find_clashes(const std::vector<EventUse>& events);

}  // namespace countercheck
