#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/catalog/gpu.hpp"

namespace countercheck {

/// Finds the GPU of an agent in the agent_info.csv beside a CSV file of results.
class AgentFiles {
 public:
  /// None if there is no such file. Throws Error if it lacks the agent.
  std::vector<Gpu> possible_gpus(const std::string& results_path, const std::string& agent);

  /// The files that it has read.
  const std::set<std::string>& paths() const { return paths_; }

 private:
  std::string file_for(const std::string& results_path);

  std::map<std::string, std::string> only_file_by_folder_;
  std::set<std::string> paths_;
  std::string last_read_;
  std::vector<Gpu> gpus_;
};

/// Whether formulas give the same on both.
bool is_same_kind(const Gpu& a, const Gpu& b);

}  // namespace countercheck
