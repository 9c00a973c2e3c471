// The words of grouping: processes make a launch, and launches are the passes of a run.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "results/group/found_files.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// What one process wrote into one file.
struct RecordedProcess {
  const FoundFile* file;
  std::string pid;
  std::string label;  ///< What a column Run of the file calls its run.
  std::string name;   ///< What matches it with its counterpart in another pass.
  std::vector<Timeline> timelines;
  Activity activity{};
};

/// The processes that ran together.
using Launch = std::vector<RecordedProcess*>;

/// The launches of one run, the first pass first.
using Passes = std::vector<Launch>;

inline const FoundFile& first_file_of(const Launch& launch) { return *launch.front()->file; }

Stretch stretch_of(const RecordedProcess& process);

/// Sorted.
std::vector<std::string_view> counters_of(const Launch& launch);

/// Whether it has kernels and their times, and nothing else.
bool is_trace(const RecordedProcess& process);
bool is_trace(const Launch& launch);

/// Whether its files call it a pass.
inline bool is_numbered_pass(const Launch& launch) {
  return first_file_of(launch).is_from_run || !first_file_of(launch).parts.pass.empty();
}

/// Names each process by its rank, and sorts them by name.
void name_processes(Launch& launch);

/// The order in which the processes of two passes are matched, where their names do not tell.
bool is_earlier_worker(const RecordedProcess* a, const RecordedProcess* b);

/// The files of `countercheck run`, by their records and names.
std::vector<Passes> group_recorded(const Launch& processes);

/// Other files, by the four rules of docs/results.md. Each trace is a run of its own.
std::vector<Passes> group_plain(const Launch& processes);

/// Where the user vouches that all are of one run.
Passes group_as_one_run(const Launch& processes);

}  // namespace countercheck
