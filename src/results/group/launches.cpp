#include "results/group/launches.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

Stretch stretch_of_process(const RecordedProcess& process) {
  Stretch stretch = stretch_of(process.activity);
  for (const Timeline& timeline : process.timelines) {
    stretch = covering(stretch, stretch_of(timeline));
  }
  return stretch;
}

/// A launch, or a part of one.
struct Group {
  Launch processes;
  Stretch stretch;
  std::vector<std::string_view> counters{};  ///< Sorted.
  std::string collected{};                   ///< Its pass and its counters.

  const Naming& naming() const { return processes.front()->naming; }
};

std::string tag_text(const Naming& naming) { return naming.run ? text_of(*naming.run) : ""; }

void absorb(Group& group, const Group& other) {
  group.processes.insert(group.processes.end(), other.processes.begin(), other.processes.end());
  group.stretch = covering(group.stretch, other.stretch);
}

void find_collected(Group& group) {
  std::set<std::string_view> counters;
  for (const RecordedProcess* process : group.processes) {
    for (const Timeline& timeline : process->timelines) {
      for (const Series& series : timeline.series) {
        if (!series.is_of_dispatch) counters.insert(series.name);
      }
    }
  }
  group.counters.assign(counters.begin(), counters.end());
  group.collected = group.naming().pass + join(group.counters);
}

// The processes that one `countercheck run` started, or else those that ran at one time.
std::vector<Group> group_by_time(std::vector<RecordedProcess>& processes) {
  std::map<std::tuple<std::string, std::string, std::string, std::string>, std::vector<Group>>
      candidates;
  for (RecordedProcess& process : processes) {
    const Naming& naming = process.naming;
    candidates[{naming.run ? naming.place : process.file.folder, naming.pass, naming.rank,
                tag_text(naming)}]
        .push_back({{&process}, stretch_of_process(process)});
  }
  std::vector<Group> groups;
  for (auto& [key, alone] : candidates) {
    std::stable_sort(alone.begin(), alone.end(), [](const Group& a, const Group& b) {
      return a.stretch.start < b.stretch.start;
    });
    std::set<std::pair<std::string, std::string>>
        members;  // No process is there twice at one time.
    for (const Group& one : alone) {
      const RecordedProcess& process = *one.processes.front();
      const std::pair member(process.pid,
                             process.timelines.empty() ? "" : process.timelines.front().agent);
      const bool is_other = process.pid.empty() || members.count(member) == 0;
      if (!members.empty() &&
          (one.naming().run || (is_other && one.stretch.start <= groups.back().stretch.end))) {
        absorb(groups.back(), one);
      } else {
        groups.push_back(one);
        members.clear();
      }
      members.insert(member);
    }
  }
  return groups;
}

// Nodes do not share a clock, so ranks belong together by their names, until one of them repeats.
std::vector<Group> join_ranks(std::vector<Group> groups) {
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return a.stretch.start < b.stretch.start;
  });
  using Key = std::tuple<std::string, std::string, std::string>;
  std::map<std::pair<Key, std::size_t>, Group> by_turn;
  std::map<std::pair<Key, std::string>, std::size_t> turns;
  std::vector<Group> launches;
  for (Group& group : groups) {
    const Naming& naming = group.naming();
    if (naming.rank.empty()) {
      launches.push_back(std::move(group));
      continue;
    }
    find_collected(group);
    const Key key{naming.pass, naming.place, group.collected};
    std::size_t& turn = turns[{key, naming.rank}];
    absorb(by_turn[{key, turn}], group);
    ++turn;
  }
  // The ranks of one launch may lie in a folder for each node, or differ in their counters.
  std::set<std::string> ranks;
  for (auto& [key, group] : by_turn) {
    const auto is_repeat = [&](const RecordedProcess* process) {
      return ranks.count(process->naming.rank) > 0;
    };
    if (ranks.empty() || launches.back().naming().pass != group.naming().pass ||
        std::any_of(group.processes.begin(), group.processes.end(), is_repeat)) {
      launches.emplace_back();
      ranks.clear();
    }
    absorb(launches.back(), group);
    for (const RecordedProcess* process : group.processes) ranks.insert(process->naming.rank);
  }
  return launches;
}

// Where the user vouches that all are of one run.
std::vector<Group> group_by_pass(std::vector<RecordedProcess>& processes) {
  std::map<std::string, Group> by_pass;
  for (RecordedProcess& process : processes) {
    Group one{{&process}, {}};
    find_collected(one);
    absorb(by_pass[process.naming.pass.empty() ? one.collected : process.naming.pass], one);
  }
  std::vector<Group> launches;
  launches.reserve(by_pass.size());
  for (auto& [pass, launch] : by_pass) launches.push_back(std::move(launch));
  return launches;
}

using Passes = std::vector<const Group*>;

// Passes share a few counters at most, and follow one another.
bool cannot_be_passes(const Group& a, const Group& b) {
  if (a.naming().pass != b.naming().pass) return false;
  std::vector<std::string_view> shared;
  std::set_intersection(a.counters.begin(), a.counters.end(), b.counters.begin(), b.counters.end(),
                        std::back_inserter(shared));
  const std::size_t all = a.counters.size() + b.counters.size() - shared.size();
  const bool overlap = a.stretch.start <= b.stretch.end && b.stretch.start <= a.stretch.end &&
                       !a.naming().run && a.processes.front()->pid != b.processes.front()->pid;
  return overlap || all == 0 || 2 * shared.size() > all;
}

bool can_be_one_run(const Passes& launches) {
  for (auto one = launches.begin(); one != launches.end(); ++one) {
    if (std::any_of(launches.begin(), one,
                    [&](const Group* other) { return cannot_be_passes(**one, *other); })) {
      return false;
    }
  }
  return true;
}

// Launches in one folder, where a run ends when one of its passes comes again.
void split_by_time(Passes launches, std::vector<Passes>& runs) {
  const auto whole_run = [](const Group* one) {
    return one->naming().run && !one->naming().run->is_part ? tag_text(one->naming()) : "";
  };
  std::stable_sort(launches.begin(), launches.end(), [&](const Group* a, const Group* b) {
    return std::pair(whole_run(a), a->stretch.start) < std::pair(whole_run(b), b->stretch.start);
  });
  for (const Group* launch : launches) {
    const std::string& pass = launch->naming().pass;
    const auto ends_run = [&](const Group* earlier) {
      return cannot_be_passes(*earlier, *launch) || whole_run(earlier) != whole_run(launch) ||
             (!pass.empty() && earlier->naming().pass == pass);
    };
    if (launch == launches.front() ||
        std::any_of(runs.back().begin(), runs.back().end(), ends_run)) {
      runs.emplace_back();
    }
    runs.back().push_back(launch);
  }
}

// Follows the folders down from `depth` characters, until no pass is there twice.
void split_by_place(const Passes& launches, std::size_t depth, std::vector<Passes>& runs) {
  if (can_be_one_run(launches)) return runs.push_back(launches);
  std::map<std::string, Passes> by_folder;
  for (const Group* launch : launches) {
    const std::string& place = launch->naming().place;
    by_folder[place.substr(0, depth < place.size() ? place.find('/', depth) + 1 : depth)].push_back(
        launch);
  }
  for (const auto& [folder, own] : by_folder) {
    if (folder.size() == depth) {
      split_by_time(own, runs);
    } else {
      split_by_place(own, folder.size(), runs);
    }
  }
}

// A process has another id in each pass. Those of one rank are matched by their GPU and their
// order.
void name_workers(const Launch& launch) {
  std::map<std::string, Launch> by_rank;
  for (RecordedProcess* process : launch) {
    if (process->naming.run || !process->naming.rank.empty()) {
      by_rank[process->naming.rank].push_back(process);
    }
  }

  for (auto& [rank, workers] : by_rank) {
    std::sort(workers.begin(), workers.end(), is_earlier_worker);
    for (std::size_t i = 0; i < workers.size(); ++i) {
      workers[i]->name = workers.size() == 1
                             ? rank
                             : fmt::format("{}{}worker_{}", rank, rank.empty() ? "" : " ", i + 1);
    }
  }
}

}  // namespace

bool is_earlier_worker(const RecordedProcess* a, const RecordedProcess* b) {
  const auto order_of = [](const RecordedProcess* one) {
    return std::tuple(one->naming.place, one->timelines.empty() ? "" : one->timelines.front().agent,
                      one->pid.size(), one->pid, one->file.path);
  };
  return order_of(a) < order_of(b);
}

std::vector<std::vector<Launch>> group_into_runs(std::vector<RecordedProcess>& processes,
                                                 bool is_one_run) {
  std::vector<Group> launches =
      is_one_run ? group_by_pass(processes) : join_ranks(group_by_time(processes));
  Passes all;
  for (Group& launch : launches) {
    find_collected(launch);
    name_workers(launch.processes);
    std::stable_sort(launch.processes.begin(), launch.processes.end(),
                     [](auto a, auto b) { return a->name < b->name; });
    all.push_back(&launch);
  }
  std::vector<Passes> runs;
  if (is_one_run) {
    runs = {all};
  } else {
    split_by_place(all, 0, runs);
  }
  // The processes stand in the order in which the user named their files.
  std::stable_sort(runs.begin(), runs.end(), [](const Passes& a, const Passes& b) {
    return a.front()->processes.front() < b.front()->processes.front();
  });

  std::vector<std::vector<Launch>> grouped;
  for (Passes& passes : runs) {
    std::sort(passes.begin(), passes.end(),
              [](const Group* a, const Group* b) { return a->collected < b->collected; });
    std::vector<Launch>& own = grouped.emplace_back();
    for (const Group* pass : passes) own.push_back(pass->processes);
  }
  return grouped;
}

}  // namespace countercheck
