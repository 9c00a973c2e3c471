#include "results/read/agent_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "collect/result_files.hpp"
#include "model/catalog/agents.hpp"
#include "results/read/gzip.hpp"
#include "results/read/system_info.hpp"

namespace countercheck {
namespace {

constexpr std::string_view agent_file_ending = "agent_info.csv";

}  // namespace

bool is_same_kind(const Gpu& a, const Gpu& b) {
  const Topology one = a.topology.value_or(Topology{});
  const Topology other = b.topology.value_or(Topology{});
  return a.architecture == b.architecture && one.compute_units == other.compute_units &&
         one.xccs == other.xccs;
}

std::string AgentFiles::file_for(const std::string& results_path) {
  const std::string stem = stem_of_results(results_path);
  for (const char* packed : {"", ".gz"}) {
    if (std::string own = stem + std::string(agent_file_ending) + packed; is_file(own)) return own;
  }
  // Another process of this folder may have had other GPUs, so only a file that has no rival will
  // do.
  const auto [only, is_new] = only_file_by_folder_.try_emplace(parent_folder(results_path));
  if (is_new) {
    std::vector<std::string> found = entries_starting_with(only->first, "");
    const auto is_other = [](const std::string& path) {
      return !ends_with(without_gz(path), agent_file_ending) || starts_with(file_name(path), "._");
    };
    found.erase(std::remove_if(found.begin(), found.end(), is_other), found.end());
    if (found.size() == 1) only->second = found.front();
  }
  return only->second;
}

// "GPU 0" counts among the GPUs, and a bare number, from ROCm 6, is a node. "Agent 2" is a logical
// node, or with `-A absolute` a node, and the file does not say which.
std::vector<Gpu> AgentFiles::possible_gpus(const std::string& path, const std::string& agent) {
  if (path != last_read_) gpus_ = read_agent_info(path, unpacked_bytes(path));
  last_read_ = path;
  paths_.insert(path);
  const auto number = parse_whole_number(agent.substr(agent.rfind(' ') + 1));
  if (starts_with(agent, "GPU") && number && *number < gpus_.size()) return {gpus_[*number]};

  const bool is_logical = starts_with(agent, "Agent");
  std::vector<Gpu> found;
  for (const char* key :
       {is_logical ? "logical_node_id" : "node_id", is_logical ? "node_id" : "logical_node_id"}) {
    for (const Gpu& gpu : gpus_) {
      const auto id = gpu.properties.find(key);
      if (id == gpu.properties.end() || id->second != number) continue;
      if (found.empty() || (is_logical && !is_same_kind(found.front(), gpu))) found.push_back(gpu);
    }
  }
  const auto is_like_first = [&](const Gpu& gpu) { return is_same_kind(gpu, gpus_.front()); };
  if (agent.empty() && std::all_of(gpus_.begin(), gpus_.end(), is_like_first)) {
    return {gpus_.front()};
  }
  if (!found.empty() || agent.empty()) return found;
  throw Error(fmt::format("'{}' lists no GPU for the agent {} of the results", printable(path),
                          quote(agent)));
}

void AgentFiles::describe(Timeline& timeline) {
  if (const std::string path = file_for(timeline.path); !path.empty()) {
    timeline.possible_gpus = possible_gpus(path, timeline.agent);
    return;
  }
  const std::string path = system_info_beside(timeline.path);
  if (path.empty()) return;
  SystemInfo info = read_system_info(path);
  paths_.insert(path);
  timeline.possible_gpus = {std::move(info.gpu)};
  timeline.release = std::move(info.release);
}

}  // namespace countercheck
