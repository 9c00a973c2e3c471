// What rocprofv3 is given. It fails on an option that both a job and its command line set
// (rocprofv3.py: get_args), so the jobs lose those keys.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/target.hpp"
#include "lists/counter_list.hpp"
#include "planning/plan.hpp"

namespace countercheck {

/// The choices of one run that are not about counters.
struct LaunchOptions {
  std::string output_folder;
  std::string output_name;
  std::string pass;                           ///< The number of the only pass to run, or empty.
  std::vector<std::string> profiler_options;  ///< For rocprofv3, as they are.
  std::optional<std::uint64_t> rank;          ///< In a parallel job.
};

struct Launch {
  std::string jobs;                    ///< The text for -i, in JSON.
  std::string definitions;             ///< The text for -E; empty if none is needed.
  std::vector<std::string> arguments;  ///< All others, up to the application.
};

/// Removes the jobs' keys that the command line sets too, and returns them.
std::set<std::string> drop_overridden_keys(CounterList& list, const LaunchOptions& options);

/// All jobs get one file of definitions, so their own join those of the target.
void adopt_job_definitions(CounterList& list, Target& target);

/// Throws Error if the plan cannot be run so.
Launch make_launch(const Plan& plan, const CounterList& list, const Target& target,
                   const LaunchOptions& options);

/// The folder that holds the results of all passes.
std::string results_folder(const CounterList& list, const LaunchOptions& options);

}  // namespace countercheck
