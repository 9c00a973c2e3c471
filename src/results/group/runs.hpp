#pragma once

#include "base/log.hpp"
#include "results/group/launches.hpp"

namespace countercheck {

/// Passes whose values have been joined into the first.
struct JoinedRun {
  Passes passes;
  std::string trace{};  ///< The file that gave the times, if that is none of theirs.
};

/// Sorts the processes into sets of launches that can be one run.
std::vector<Passes> group_into_runs(std::vector<RecordedProcess>& processes, bool is_one_run);

/// Joins the passes of each, and gives each trace to the run that is nearest to it. Launches that
/// only their counters make look like passes, and that did other work, become runs of their own.
/// The runs are in the order of their paths. Throws CannotCompute.
std::vector<JoinedRun> join_runs(const std::vector<Passes>& candidates, const KernelNames& kernels,
                                 const Log& log);

}  // namespace countercheck
