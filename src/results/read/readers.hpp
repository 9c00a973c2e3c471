#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "results/read/agent_files.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// Told now and then how many values of a long file have been read, and 0 at its end.
using Progress = std::function<void(const std::string& path, std::size_t rows)>;

/// What the readers of one command's files share.
struct Reading {
  KernelNames& kernels;
  const Log& log;
  const Progress& progress;
  AgentFiles agent_files{};
};

struct FileContents {
  std::vector<Timeline> timelines;
  Activity activity{};
};

// Each throws Error, naming the file and the cause. None writes anything.
FileContents read_csv_results(const std::string& path, Reading& reading);
FileContents read_json_results(const std::string& path, Reading& reading);
FileContents read_database(const std::string& path, Reading& reading);

/// Whether a CSV file has a row for each dispatch, and is not one that `eval` wrote.
bool has_columns_of_results(const std::string& path);

/// False in a build without SQLite.
bool can_read_databases();

}  // namespace countercheck
