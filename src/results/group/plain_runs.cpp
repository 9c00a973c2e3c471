// Results that say nothing of which belong together. Their paths and counters must tell, and their
// times only within one folder, which is one host's.
#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "base/files.hpp"
#include "base/text.hpp"
#include "results/group/launches.hpp"

namespace countercheck {
namespace {

struct PlainLaunch {
  Launch processes;
  Stretch stretch;
  std::string place{};  // Its folders, without those of its pass and its ranks.
  std::vector<std::string_view> counters{};

  const PathParts& parts() const { return processes.front()->file->parts; }
};

using PlainLaunches = std::vector<PlainLaunch>;

void absorb(PlainLaunch& launch, const PlainLaunch& other) {
  launch.processes.insert(launch.processes.end(), other.processes.begin(), other.processes.end());
  launch.stretch = covering(launch.stretch, other.stretch);
}

void sort_by_start(PlainLaunches& launches) {
  std::stable_sort(
      launches.begin(), launches.end(),
      [](const PlainLaunch& a, const PlainLaunch& b) { return a.stretch.start < b.stretch.start; });
}

std::string agent_of(const PlainLaunch& launch) {
  const std::vector<Timeline>& timelines = launch.processes.front()->timelines;
  return timelines.empty() ? "" : timelines.front().agent;
}

std::multiset<std::string> agents_of(const PlainLaunches& launches) {
  std::multiset<std::string> agents;
  for (const PlainLaunch& launch : launches) agents.insert(agent_of(launch));
  return agents;
}

// No process is there twice at one time. One without an id is known by its start.
std::string identity_of_process(const PlainLaunch& alone) {
  const RecordedProcess& process = *alone.processes.front();
  return (process.pid.empty() ? std::to_string(alone.stretch.start) : process.pid) + " " +
         agent_of(alone);
}

// The processes of one folder that ran at one time, or that a column Run calls one run.
PlainLaunches join_by_time(const Launch& processes) {
  std::map<std::tuple<std::string, std::string, std::optional<std::uint64_t>, bool>, PlainLaunches>
      by_folder;
  for (RecordedProcess* process : processes) {
    const FoundFile& file = *process->file;
    const std::string label =
        process->label.empty() ? "" : file_name(file.path) + "/" + process->label + "/";
    by_folder[{parent_folder(file.absolute) + "/" + label, file.parts.pass, file.parts.rank,
               is_trace(*process)}]
        .push_back({{process}, stretch_of(*process), file.parts.folder + file.parts.below + label});
  }
  PlainLaunches launches;
  for (auto& [folder, all] : by_folder) {
    sort_by_start(all);
    std::set<std::string> members;
    for (const PlainLaunch& one : all) {
      const std::string identity = identity_of_process(one);
      const bool belongs =
          !members.empty() &&
          (!one.processes.front()->label.empty() ||
           (members.count(identity) == 0 && one.stretch.start <= launches.back().stretch.end));
      if (belongs) {
        absorb(launches.back(), one);
      } else {
        launches.push_back(one);
        members.clear();
      }
      members.insert(identity);
    }
  }
  return launches;
}

// Of series that are equally long, the first of each belong together, and so on.
std::vector<PlainLaunches> by_turn(std::vector<PlainLaunches> all) {
  std::map<std::pair<std::size_t, std::size_t>, PlainLaunches> turns;
  const bool has_same_gpus = std::all_of(all.begin(), all.end(), [&](const PlainLaunches& series) {
    return agents_of(series) == agents_of(all.front());
  });
  for (PlainLaunches& series : all) {
    sort_by_start(series);
    // Workers on several GPUs start in any order.
    if (has_same_gpus) {
      std::stable_sort(series.begin(), series.end(),
                       [](const auto& a, const auto& b) { return agent_of(a) < agent_of(b); });
    }
    for (std::size_t i = 0; i < series.size(); ++i) {
      turns[{series.size(), i}].push_back(std::move(series[i]));
    }
  }
  std::vector<PlainLaunches> found;
  found.reserve(turns.size());
  for (auto& [turn, launches] : turns) found.push_back(std::move(launches));
  return found;
}

template <typename Key>
std::vector<PlainLaunches> values_of(std::map<Key, PlainLaunches> map) {
  std::vector<PlainLaunches> values;
  values.reserve(map.size());
  for (auto& [key, launches] : map) values.push_back(std::move(launches));
  return values;
}

// Adds up the ranks of one pass and one folder.
void add_launches_of_ranks(PlainLaunches ranks, const std::string& place, PlainLaunches& launches) {
  std::map<std::optional<std::uint64_t>, PlainLaunches> by_rank;
  for (PlainLaunch& one : ranks) by_rank[one.parts().rank].push_back(std::move(one));
  for (const PlainLaunches& turn : by_turn(values_of(std::move(by_rank)))) {
    PlainLaunch& launch = launches.emplace_back(PlainLaunch{{}, {}, place});
    for (const PlainLaunch& one : turn) absorb(launch, one);
  }
}

// Folders such as node1 and node2 are hosts, unless a rank is in two of them.
bool are_hosts(const PlainLaunches& ranks) {
  std::map<std::optional<std::uint64_t>, std::string> folders;
  return std::all_of(ranks.begin(), ranks.end(), [&](const PlainLaunch& one) {
    return folders.try_emplace(one.parts().rank, one.parts().folder).first->second ==
           one.parts().folder;
  });
}

PlainLaunches join_ranks(PlainLaunches all) {
  PlainLaunches launches;
  std::map<std::tuple<std::string, std::string, bool>, PlainLaunches> alike;
  for (PlainLaunch& one : all) {
    const PathParts& parts = one.parts();
    const std::string folder =
        parts.has_pass_folder ? parts.folder : without_host_number(parts.folder);
    (parts.rank ? alike[{folder, parts.pass, is_trace(one.processes)}] : launches)
        .push_back(std::move(one));
  }
  for (auto& [key, ranks] : alike) {
    const bool is_one_job = are_hosts(ranks);
    std::map<std::string, PlainLaunches> by_folder;
    for (PlainLaunch& one : ranks) by_folder[one.parts().folder].push_back(one);
    if (is_one_job && by_folder.size() > 1) by_folder = {{std::get<0>(key), std::move(ranks)}};
    for (auto& [folder, own] : by_folder) add_launches_of_ranks(std::move(own), folder, launches);
  }
  return launches;
}

// Passes differ in their counters. The less their names tell, the more they must differ.
bool can_be_passes(const PlainLaunch& a, const PlainLaunch& b) {
  const PathParts& one = a.parts();
  const PathParts& other = b.parts();
  if ((one.has_pass_folder || other.has_pass_folder) && one.folder != other.folder) return false;
  if (a.processes.front()->label != b.processes.front()->label) return false;
  std::vector<std::string_view> shared;
  std::set_intersection(a.counters.begin(), a.counters.end(), b.counters.begin(), b.counters.end(),
                        std::back_inserter(shared));
  if (one.pass != other.pass && one.has_first_numbers && other.has_first_numbers) {
    return a.counters != b.counters;
  }
  if (shared.size() == std::min(a.counters.size(), b.counters.size())) return false;
  if (one.pass != other.pass) return true;
  const std::size_t all = a.counters.size() + b.counters.size() - shared.size();
  return !one.has_pass_folder && 2 * shared.size() <= all;
}

bool can_be_one_run(const PlainLaunches& launches) {
  for (auto one = launches.begin(); one != launches.end(); ++one) {
    const auto fits = [&](const PlainLaunch& other) { return can_be_passes(*one, other); };
    if (!std::all_of(launches.begin(), one, fits)) return false;
  }
  return true;
}

void add_run(PlainLaunches launches, std::vector<Passes>& runs) {
  std::stable_sort(launches.begin(), launches.end(),
                   [](const PlainLaunch& a, const PlainLaunch& b) {
                     return std::tie(a.parts().pass, a.place, a.stretch.start) <
                            std::tie(b.parts().pass, b.place, b.stretch.start);
                   });
  Passes& run = runs.emplace_back();
  for (PlainLaunch& launch : launches) run.push_back(std::move(launch.processes));
}

// The same passes may have been run several times into one folder.
void split_into_turns(PlainLaunches launches, std::vector<Passes>& runs) {
  std::map<std::string, PlainLaunches> by_pass;
  for (PlainLaunch& one : launches) {
    by_pass[one.parts().pass.empty() ? join(one.counters) : one.parts().pass].push_back(
        std::move(one));
  }
  for (PlainLaunches& turn : by_turn(values_of(std::move(by_pass)))) {
    if (can_be_one_run(turn)) {
      add_run(std::move(turn), runs);
      continue;
    }
    for (PlainLaunch& one : turn) add_run({std::move(one)}, runs);
  }
}

// Follows the folders down from `depth` characters, until all that a folder holds can be one run.
void split_by_place(PlainLaunches launches, std::size_t depth, std::vector<Passes>& runs) {
  if (can_be_one_run(launches)) return add_run(std::move(launches), runs);
  std::map<std::string, PlainLaunches> by_folder;
  for (PlainLaunch& one : launches) {
    const std::size_t end = depth < one.place.size() ? one.place.find('/', depth) + 1 : depth;
    by_folder[one.place.substr(0, end)].push_back(std::move(one));
  }
  for (auto& [folder, own] : by_folder) {
    if (folder.size() == depth) {
      split_into_turns(std::move(own), runs);
    } else {
      split_by_place(std::move(own), folder.size(), runs);
    }
  }
}

}  // namespace

std::vector<Passes> group_plain(const Launch& processes) {
  std::vector<Passes> runs;
  PlainLaunches with_counters;
  for (PlainLaunch& launch : join_ranks(join_by_time(processes))) {
    launch.counters = counters_of(launch.processes);
    if (launch.counters.empty()) {
      runs.push_back({launch.processes});
    } else {
      with_counters.push_back(std::move(launch));
    }
  }
  if (!with_counters.empty()) split_by_place(std::move(with_counters), 0, runs);
  return runs;
}

}  // namespace countercheck
