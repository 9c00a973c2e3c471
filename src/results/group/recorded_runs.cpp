// The files of one run mostly lie under one -d. With a key such as %hostname% in that, or a folder
// for each job of a list, they lie under several. Those are put together where nothing is there
// twice.
#include <algorithm>
#include <map>
#include <tuple>

#include "base/files.hpp"
#include "results/group/launches.hpp"

namespace countercheck {
namespace {

// What the passes of one run share. Those of 0.2.0 have no record, and so may go with any.
bool may_be_one_run(const FoundFile& a, const FoundFile& b) {
  if (a.tag.plan != b.tag.plan) return false;
  if (!a.record || !b.record) return true;
  return a.record->name == b.record->name &&
         (a.place.folder == b.place.folder || a.record->folders == b.record->folders);
}

// The processes that each start of `run` has left in one folder.
Passes starts_of(const Launch& processes) {
  using Key = std::tuple<std::pair<std::string, std::string>, std::uint64_t,
                         std::optional<std::uint64_t>, std::uint64_t>;
  std::map<Key, Launch> by_start;
  for (RecordedProcess* process : processes) {
    const FoundFile& file = *process->file;
    by_start[{output_of(file), file.place.pass, file.parts.rank, file.tag.started}].push_back(
        process);
  }
  Passes starts;
  starts.reserve(by_start.size());
  for (const auto& [key, start] : by_start) starts.push_back(start);
  return starts;
}

struct OpenLaunch {
  Launch processes;
  std::map<std::optional<std::uint64_t>, Launch> by_rank;
};

// Each rank may have its own -d or -o.
bool belongs_to(const OpenLaunch& open, const FoundFile& file) {
  const auto launch_of = [](const FoundFile& one) {
    return std::tuple(one.tag.plan, one.place.pass, one.turn, launch_id_of(one),
                      rank_count_of(one));
  };
  if (launch_of(first_file_of(open.processes)) != launch_of(file)) return false;
  const auto own = open.by_rank.find(file.parts.rank);
  if (own == open.by_rank.end()) return true;
  // Further processes of that rank, unless they are a copy.
  return std::all_of(own->second.begin(), own->second.end(), [&](const RecordedProcess* other) {
    return other->file->tag.started == file.tag.started &&
           file_name(other->file->path) != file_name(file.path);
  });
}

Passes launches_of(const Passes& starts) {
  std::vector<OpenLaunch> launches;
  for (const Launch& start : starts) {
    const FoundFile& file = first_file_of(start);
    auto open = std::find_if(launches.rbegin(), launches.rend(),
                             [&](const OpenLaunch& one) { return belongs_to(one, file); });
    OpenLaunch& own = open != launches.rend() ? *open : launches.emplace_back();
    for (Launch* list : {&own.processes, &own.by_rank[file.parts.rank]}) {
      list->insert(list->end(), start.begin(), start.end());
    }
  }
  Passes found;
  found.reserve(launches.size());
  for (const OpenLaunch& launch : launches) found.push_back(launch.processes);
  return found;
}

bool are_passes_of_one_run(const Launch& one, const Launch& other) {
  const FoundFile& a = first_file_of(one);
  const FoundFile& b = first_file_of(other);
  const bool are_two_whole_runs =
      !a.tag.is_part && !b.tag.is_part && a.tag.started != b.tag.started;
  const bool has_other_application =
      a.record && b.record && a.record->application != b.record->application;
  return may_be_one_run(a, b) && a.place.pass != b.place.pass && !are_two_whole_runs &&
         !has_other_application;
}

// Puts each run into the first earlier one that `may_join` it.
template <typename Predicate>
std::vector<Passes> joined(const std::vector<Passes>& parts, Predicate may_join) {
  std::vector<Passes> runs;
  for (const Passes& part : parts) {
    const auto takes_it = [&](const Passes& run) {
      return std::all_of(run.begin(), run.end(), [&](const Launch& known) {
        return std::all_of(part.begin(), part.end(),
                           [&](const Launch& launch) { return may_join(known, launch); });
      });
    };
    const auto run = std::find_if(runs.begin(), runs.end(), takes_it);
    Passes& own = run != runs.end() ? *run : runs.emplace_back();
    own.insert(own.end(), part.begin(), part.end());
  }
  return runs;
}

}  // namespace

std::vector<Passes> group_recorded(const Launch& processes) {
  std::vector<Passes> runs;
  for (const Launch& launch : launches_of(starts_of(processes))) runs.push_back({launch});
  runs = joined(runs, [](const Launch& a, const Launch& b) {
    return first_file_of(a).place.folder == first_file_of(b).place.folder &&
           are_passes_of_one_run(a, b);
  });
  runs = joined(runs, are_passes_of_one_run);
  for (Passes& run : runs) {
    std::sort(run.begin(), run.end(), [](const Launch& a, const Launch& b) {
      return first_file_of(a).place.pass < first_file_of(b).place.pass;
    });
  }
  return runs;
}

}  // namespace countercheck
