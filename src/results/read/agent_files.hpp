#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/catalog/gpu.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// Finds the GPU of an agent in the agent_info.csv or sysinfo.csv beside a CSV file of results.
class AgentFiles {
 public:
  /// Gives the timeline its possible GPUs, and perhaps its release. Throws Error if such a file
  /// lacks its agent.
  void describe(Timeline& timeline);

  /// The files that it has read.
  const std::set<std::string>& paths() const { return paths_; }

 private:
  std::string file_for(const std::string& results_path);
  std::vector<Gpu> possible_gpus(const std::string& path, const std::string& agent);

  std::map<std::string, std::string> only_file_by_folder_;
  std::set<std::string> paths_;
  std::string last_read_;
  std::vector<Gpu> gpus_;
};

/// Whether formulas give the same on both.
bool is_same_kind(const Gpu& a, const Gpu& b);

}  // namespace countercheck
