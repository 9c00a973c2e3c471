#pragma once

#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "jobs/events/event_names.hpp"

namespace countercheck {

struct JudgedEvent {
  std::string name;
  EventStatus status;
  std::string reason;  ///< Empty if it exists.
};

struct EventsOutcome {
  Report report;
  std::vector<JudgedEvent> events;
};

/// Each argument is a PAPI name, or a list of rocprofiler-systems. Throws Error if they name no
/// event.
EventsOutcome judge_events(const std::vector<std::string>& arguments, const Settings& settings);

std::string render_text(const EventsOutcome& outcome);
std::string render_json(const EventsOutcome& outcome);

}  // namespace countercheck
