// What the readers of a rocpd database share.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "results/read/timeline.hpp"

namespace countercheck {

/// A merged database holds several processes, each with a guid and with ids of its own.
using RowKey = std::pair<std::string, std::uint64_t>;

struct DatabaseAgent {
  std::string name;
  std::vector<Gpu> gpu;
  bool is_cpu = false;
};

struct DatabaseCounter {
  std::string name;
  std::string unit;
  std::uint64_t agent;
  std::string process;
};

/// The small tables of a rocpd database.
struct DatabaseTables {
  std::map<RowKey, DatabaseAgent> agents;
  std::map<RowKey, DatabaseCounter> counters;
  bool is_of_systems = false;  ///< rocprofiler-systems wrote it.
};

DatabaseTables read_tables(const std::string& path);

/// "4711 GUID", which tells processes on different nodes apart.
std::string process_key(std::string_view pid, std::string_view guid);

/// The sampled series and the calls of RCCL.
Activity read_activity(const std::string& path, const DatabaseTables& tables);

}  // namespace countercheck
