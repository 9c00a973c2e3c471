#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/analysis/scope.hpp"
#include "model/expression/expression.hpp"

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

/// Whether two uses are of one event of one block, in whatever mode and under whatever name.
bool same_event(EventUse a, EventUse b);

/// Sorts by block, number and mode, so that the uses of one event stand together, the plain one
/// first. Drops repeats.
void sort_and_deduplicate(std::vector<EventUse>& events);

/// Whether two uses spoil each other in one pass: one counter in two modes
/// (counters/evaluate_ast.cpp: read_pkt), or one event under two names (aql/packet_construct.cpp:
/// event_to_metric).
bool events_clash(EventUse a, EventUse b);

/// Each of these distinct events that spoils an earlier one, after that one.
std::vector<std::pair<EventUse, EventUse>> find_clashes(const std::vector<EventUse>& events);

/// Finds the events of a scope's linked symbols, which may share long chains of formulas.
class EventFinder {
 public:
  explicit EventFinder(const Scope& scope) : scope_(scope) {}

  /// The distinct events that collecting the symbol takes, sorted.
  std::vector<EventUse> events_of(const Symbol& symbol);

  /// Whether it has far more events than any pass holds. Those are found anew at each call.
  bool has_very_many(const Symbol& symbol);

 private:
  void catch_up();
  std::vector<EventUse> walk(const Symbol& root) const;

  const Scope& scope_;
  /// By symbol index. Nothing for very many: along a chain, those would take quadratic memory.
  std::vector<std::optional<std::vector<EventUse>>> known_;
  std::size_t done_ = 0;  // How many of the scope's linked symbols have their entry.
};

}  // namespace countercheck
