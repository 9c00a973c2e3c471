// What rocprofv3 is given. It is started once for each pass, since with several jobs it stays as a
// parent that orphans the application on a signal and hides its exit status (rocprofv3.py: main).
// It fails on an option that both a job and its command line set (get_args), so the jobs lose those
// keys.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "collect/plan.hpp"
#include "collect/ranks.hpp"
#include "collect/run_tag.hpp"

namespace countercheck {

/// The choices of one run that are not about counters.
struct LaunchOptions {
  std::string output_folder;
  std::string output_name;
  std::string pass;                           ///< The number of the only pass to run, or empty.
  std::vector<std::string> profiler_options;  ///< For rocprofv3, as they are.
  std::vector<std::string> application;
  std::optional<Rank> rank;                  ///< In a parallel job.
  std::string default_folder;                ///< ROCPROF_OUTPUT_PATH
  std::vector<std::string> visible_devices;  ///< ROCR_VISIBLE_DEVICES, and then HIP_VISIBLE_DEVICES
  std::string default_name;                  ///< ROCPROF_OUTPUT_FILE_NAME
  std::uint64_t started = 0;                 ///< In milliseconds since 1970.
};

/// One start of rocprofv3, for one pass.
struct Launch {
  std::size_t pass = 0;                ///< From 1.
  std::string jobs;                    ///< The text for -i, in JSON; empty if none is needed.
  std::string definitions;             ///< The text for -E; likewise.
  std::vector<std::string> arguments;  ///< All others, up to the application.
};

/// Removes the jobs' keys that the command line sets too, and returns them.
std::set<std::string> drop_overridden_keys(CounterList& list, const LaunchOptions& options);

/// All jobs get one file of definitions, so their own join those of the target.
void adopt_job_definitions(CounterList& list, Settings& settings);

/// Throws Error if the plan cannot be run so.
std::vector<Launch> make_launches(const Plan& plan, const Targets& targets,
                                  const LaunchOptions& options);

/// The folder under which a job's pass_N lies. It may hold the profiler's keys, such as %job%.
std::string results_folder(const PlannedJob& job, const LaunchOptions& options);

/// What the names of a job's results start with. It may hold such keys too.
std::string results_name(const PlannedJob& job, const LaunchOptions& options);

/// What the names of this process's result files have.
RunTag tag_of(const Plan& plan, const LaunchOptions& options);

}  // namespace countercheck
