#pragma once

#include <string_view>
#include <vector>

#include "model/catalog/release.hpp"

namespace countercheck {

inline constexpr std::string_view several_passes = "several-passes";

/// Two job keys that rocprofv3 refuses together: a row of data/job_conflicts.tsv.
struct JobConflict {
  std::string_view key;
  std::string_view other;      ///< May be `several_passes`.
  std::string_view only_with;  ///< Empty, or a third key that must be on.
  ReleaseRange releases;
};

std::vector<JobConflict> job_conflicts(const Release& release);

}  // namespace countercheck
