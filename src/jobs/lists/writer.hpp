#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// A job's keys other than its counters, each with its value in JSON, which is YAML too.
using JobOptions = std::map<std::string, std::string>;

inline constexpr const char* unset_option = "null";

/// As rocprofv3's Python sees them. Throws Error if a value is nested too deeply.
JobOptions options_of(const Job& job, const CounterList& list);

/// A job to be written.
struct JobDraft {
  std::vector<std::vector<std::string>>
      groups;  ///< One, unless they are multiplexed or it only traces.
  bool multiplexed = false;
  JobOptions options;
};

/// An input for `rocprofv3 -i`, in the format that `path` ends in. Throws Error if it cannot be.
std::string write_list(const std::vector<JobDraft>& jobs, std::string_view path);

}  // namespace countercheck
