#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "jobs/events/event_name.hpp"
#include "model/analysis/context.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

enum class EventStatus : std::uint8_t { Ok, NoSuchEvent, Malformed };

/// "ok", "no-such-event" or "malformed".
std::string_view name_of(EventStatus status);

struct EventVerdict {
  EventStatus status = EventStatus::Ok;
  Diagnostics diagnostics;  ///< With spans into the name. The first gives the reason for a failure.
};

/// Judges PAPI's and rocprofiler-systems' event names. It belongs to one thread.
class EventResolver {
 public:
  explicit EventResolver(const Target& target);

  /// Takes what `parse_event_name` does.
  EventVerdict resolve(std::string_view name, EventSyntax syntax = EventSyntax::Papi);

  /// Whether the events of one list fit the target's blocks together. The names are views into
  /// `list`, and the spans count from its start.
  Diagnostics check_slots(std::string_view list, const std::vector<std::string_view>& names);

 private:
  ArchitectureContext& context_for(const std::string& architecture);

  const Target& target_;
  std::vector<std::string> architectures_;
  std::map<std::string, ArchitectureContext> contexts_;
};

}  // namespace countercheck
