#pragma once

#include <string>
#include <vector>

#include "config/settings.hpp"
#include "driver/plan.hpp"
#include "lists/counter_list.hpp"
#include "planning/launch.hpp"

namespace countercheck {

/// A run that is checked and planned, but not started.
struct PreparedRun {
  Settings settings;
  CounterList list;
  PlanOutcome planned;
};

/// Without a stated GPU or architecture, the target is this machine's. Throws Error.
PreparedRun prepare_run(CounterRequest request, const LaunchOptions& options,
                        Preferences preferences);

/// For a run that has a plan: the command that turns its results into a table.
std::vector<std::string> eval_command(const PreparedRun& run, const LaunchOptions& options,
                                      const Preferences& preferences);

}  // namespace countercheck
