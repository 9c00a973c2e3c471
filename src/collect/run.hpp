#pragma once

#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "collect/launch.hpp"
#include "collect/plan_list.hpp"
#include "collect/run_record.hpp"
#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// A run that is checked and planned, but not started.
struct PreparedRun {
  Preferences preferences;  ///< With the release that really runs.
  Settings settings;
  CounterList list;
  PlanOutcome planned;
  bool is_overview = false;  ///< No counters were named, so it collects those for a verdict.
};

/// Without a stated GPU or architecture, the target is this machine's. The release is that of the
/// `profiler`, if its path tells. Throws Error.
PreparedRun prepare_run(CounterRequest request, const LaunchOptions& options,
                        const std::string& profiler, Preferences preferences);

/// A file to write before a pass starts. Its folder may not exist yet.
struct RecordToWrite {
  std::string path;
  std::string text;
};

RecordToWrite record_for(const PreparedRun& run, std::size_t pass, const LaunchOptions& options);

/// For a run that has ended: the command that turns its results into a table. Jobs that see other
/// kernels cannot be joined, so those get a command each.
std::vector<std::vector<std::string>> eval_commands(const PreparedRun& run,
                                                    const LaunchOptions& options);

}  // namespace countercheck
