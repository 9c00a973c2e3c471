// The files of one run mostly lie under one -d. With a key such as %hostname% in that, or a folder
// for each job of a list, they lie under several. Those are put together where nothing is there
// twice.
#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "results/group/launches.hpp"

namespace countercheck {
namespace {

std::string recorded_text(const FoundFile& file, const std::string RunRecord::*member) {
  return file.record ? (*file.record).*member : "";
}

// What the files of one run share. Those of 0.2.0 have no record, and so may go with any.
bool may_be_one_run(const FoundFile& a, const FoundFile& b) {
  if (a.tag.plan != b.tag.plan) return false;
  if (!a.record || !b.record) return true;
  return a.record->name == b.record->name &&
         (a.place.folder == b.place.folder || a.record->folders == b.record->folders);
}

/// The processes that one start of `run` has left in one folder.
struct Start {
  Launch processes;
  std::size_t turn = 0;  // How many later ones its rank has in this pass and folder.
};

std::vector<Start> starts_of(const Launch& processes) {
  using Slot = std::tuple<std::string, std::string, std::uint64_t, std::optional<std::uint64_t>>;
  std::map<Slot, std::map<std::uint64_t, Launch, std::greater<>>> slots;
  for (RecordedProcess* process : processes) {
    const FoundFile& file = *process->file;
    slots[{file.place.folder, recorded_text(file, &RunRecord::name), file.place.pass,
           file.parts.rank}][file.tag.started]
        .push_back(process);
  }
  std::vector<Start> starts;
  for (const auto& [slot, by_time] : slots) {
    std::size_t turn = 0;
    for (const auto& [time, launch] : by_time) starts.push_back({launch, turn++});
  }
  return starts;
}

struct OpenLaunch {
  Start whole;
  std::map<std::optional<std::uint64_t>, Launch> by_rank{};
};

bool belongs_to(const OpenLaunch& open, const Start& start) {
  const FoundFile& known = first_file_of(open.whole.processes);
  const FoundFile& file = first_file_of(start.processes);
  if (!may_be_one_run(known, file) || known.place.pass != file.place.pass ||
      open.whole.turn != start.turn || launch_id_of(known) != launch_id_of(file) ||
      known.parts.rank.has_value() != file.parts.rank.has_value()) {
    return false;
  }
  const auto own = open.by_rank.find(file.parts.rank);
  if (own == open.by_rank.end()) return true;
  // Further processes of that rank, unless they are a copy.
  return std::all_of(own->second.begin(), own->second.end(), [&](const RecordedProcess* other) {
    return other->file->tag.started == file.tag.started &&
           file_name(other->file->path) != file_name(file.path);
  });
}

Passes launches_of(const std::vector<Start>& starts) {
  std::vector<OpenLaunch> launches;
  for (const Start& start : starts) {
    auto open = std::find_if(launches.rbegin(), launches.rend(),
                             [&](const OpenLaunch& one) { return belongs_to(one, start); });
    OpenLaunch& own =
        open != launches.rend() ? *open : launches.emplace_back(OpenLaunch{{{}, start.turn}});
    for (Launch* list :
         {&own.whole.processes, &own.by_rank[first_file_of(start.processes).parts.rank]}) {
      list->insert(list->end(), start.processes.begin(), start.processes.end());
    }
  }
  Passes found;
  found.reserve(launches.size());
  for (const OpenLaunch& launch : launches) found.push_back(launch.whole.processes);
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
