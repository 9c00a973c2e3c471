#include "results/group/launches.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

Stretch stretch_of(const RecordedProcess& process) {
  Stretch stretch = stretch_of(process.activity);
  for (const Timeline& timeline : process.timelines) {
    stretch = covering(stretch, stretch_of(timeline));
  }
  return stretch;
}

std::vector<std::string_view> counters_of(const Launch& launch) {
  std::set<std::string_view> counters;
  for (const RecordedProcess* process : launch) {
    for (const Timeline& timeline : process->timelines) {
      for (const Series& series : timeline.series) {
        if (!series.is_of_dispatch) counters.insert(series.name);
      }
    }
  }
  return {counters.begin(), counters.end()};
}

bool is_trace(const RecordedProcess& process) {
  return is_empty(process.activity) &&
         std::none_of(process.timelines.begin(), process.timelines.end(), has_counters);
}

bool is_trace(const Launch& launch) {
  return std::all_of(launch.begin(), launch.end(),
                     [](const RecordedProcess* one) { return is_trace(*one); });
}

// A process has another id in each pass. Those of one rank are matched by their GPU and their
// order.
void name_processes(Launch& launch) {
  std::map<std::optional<std::uint64_t>, Launch> by_rank;
  for (RecordedProcess* process : launch) {
    if (process->file->is_from_run || process->file->parts.rank) {
      by_rank[process->file->parts.rank].push_back(process);
    }
  }
  for (auto& [rank, workers] : by_rank) {
    std::sort(workers.begin(), workers.end(), is_earlier_worker);
    const std::string name = rank ? fmt::format("rank_{}", *rank) : "";
    for (std::size_t i = 0; i < workers.size(); ++i) {
      workers[i]->name =
          workers.size() == 1 ? name : fmt::format("{}{}worker_{}", name, rank ? " " : "", i + 1);
    }
  }
  std::stable_sort(launch.begin(), launch.end(), [](auto a, auto b) { return a->name < b->name; });
}

bool is_earlier_worker(const RecordedProcess* a, const RecordedProcess* b) {
  const auto order_of = [](const RecordedProcess* one) {
    const PathParts& parts = one->file->parts;
    return std::tuple(parts.rank, parts.folder + parts.below,
                      one->timelines.empty() ? "" : one->timelines.front().agent, one->pid.size(),
                      one->pid, one->file->absolute);
  };
  return order_of(a) < order_of(b);
}

Passes group_as_one_run(const Launch& processes) {
  std::map<std::tuple<std::uint64_t, std::string, bool>, Launch> by_name;
  for (RecordedProcess* process : processes) {
    const FoundFile& file = *process->file;
    const bool is_numbered = file.is_from_run || !file.parts.pass.empty();
    by_name[{file.place.pass, is_numbered ? file.parts.pass : join(counters_of({process})),
             is_trace(*process)}]
        .push_back(process);
  }
  // Passes differ in their counters, whatever they are called.
  Passes passes;
  std::map<std::vector<std::string_view>, std::size_t> places;
  for (const auto& [name, launch] : by_name) {
    const auto [place, is_new] = places.try_emplace(counters_of(launch), passes.size());
    if (is_new) passes.emplace_back();
    passes[place->second].insert(passes[place->second].end(), launch.begin(), launch.end());
  }
  return passes;
}

}  // namespace countercheck
