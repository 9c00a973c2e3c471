// Result files do not say which belong together. Their paths, times and counters must tell.
#pragma once

#include <string>
#include <vector>

#include "collect/result_files.hpp"
#include "results/group/found_files.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// What one process wrote into one file.
struct RecordedProcess {
  FoundFile file;
  Naming naming;
  std::string pid;
  std::string name;  ///< What matches it with its counterpart in another pass.
  std::vector<Timeline> timelines;
  Activity activity{};
};

/// The processes that ran together: one pass of one run.
using Launch = std::vector<RecordedProcess*>;

/// Groups the processes into launches, and the launches into sets that can be the passes of one
/// run, since no two of them collected the same. Where it is in doubt, it keeps them apart.
std::vector<std::vector<Launch>> group_into_runs(std::vector<RecordedProcess>& processes,
                                                 bool is_one_run);

/// The order in which the processes of two passes are matched, where their names do not tell.
bool is_earlier_worker(const RecordedProcess* a, const RecordedProcess* b);

}  // namespace countercheck
