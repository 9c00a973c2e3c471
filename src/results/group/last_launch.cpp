#include "results/group/last_launch.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

using Files = std::vector<const FoundFile*>;

/// The launches of one rank in one pass, by their start. Only these share a clock.
using Starts = std::map<std::uint64_t, Files>;

const FoundFile& file_of_last(const Starts& starts) { return *starts.rbegin()->second.front(); }

// Whether a rank took no part in the last launch of the lowest one.
bool is_left_over(const Starts& own, const Starts& lowest) {
  const FoundFile& file = file_of_last(own);
  const FoundFile& lead = file_of_last(lowest);
  const std::string id = launch_id_of(file);
  if (!id.empty() && !launch_id_of(lead).empty()) {
    const auto is_its_launch = [&](const auto& start) {
      return launch_id_of(*start.second.front()) == id;
    };
    return id != launch_id_of(lead) && std::any_of(lowest.begin(), lowest.end(), is_its_launch);
  }
  if (lowest.size() < 2) return false;
  if (rank_count_of(lead) > 0) return file.parts.rank.value_or(0) >= rank_count_of(lead);
  // The names of 0.2.0 do not tell how many ranks there were. Of one that missed a launch, only its
  // start can tell which.
  const std::uint64_t previous = std::next(lowest.rbegin())->first;
  return own.size() < lowest.size() &&
         file.tag.started < previous + (lead.tag.started - previous) / 2;
}

Files last_launch_of_pass(const Files& files) {
  std::map<std::uint64_t, Starts> by_rank;
  for (const FoundFile* file : files)
    by_rank[file->parts.rank.value_or(0)][file->tag.started].push_back(file);
  const Starts& lowest = by_rank.begin()->second;
  Files kept;
  for (const auto& [rank, starts] : by_rank) {
    if (&starts != &lowest && is_left_over(starts, lowest)) continue;
    const Files& last = starts.rbegin()->second;
    kept.insert(kept.end(), last.begin(), last.end());
  }
  return kept;
}

// Their rank was started again, and wrote nothing. If no rank did, the earlier launch is all there
// is.
void drop_stale_ranks(Files& files, const Log& log) {
  const auto is_stale = [](const FoundFile* file) { return file->has_later_record; };
  if (std::all_of(files.begin(), files.end(), is_stale)) {
    return log(LogLevel::Warn,
               fmt::format("a later launch has left no results, so '{}' is from an earlier one",
                           printable(files.front()->path)));
  }
  files.erase(std::remove_if(files.begin(), files.end(), is_stale), files.end());
}

// The application may have been built again in between.
void warn_of_old_pass(const Files& first_of_each_pass, std::uint64_t first_redo, const Log& log) {
  for (const FoundFile* file : first_of_each_pass) {
    if (file->tag.started >= first_redo) continue;
    return log(LogLevel::Warn, fmt::format("'{}' is older than a pass that was run again. If the "
                                           "application has changed since, run its pass again too",
                                           printable(file->path)));
  }
}

// A run of all passes stands alone, even if it failed halfway. A part completes what is there.
Files last_launches(const Files& files, const Log& log) {
  const auto is_less_new = [](const FoundFile* a, const FoundFile* b) {
    return std::pair(b->parts.rank.value_or(0), a->tag.started) <
           std::pair(a->parts.rank.value_or(0), b->tag.started);
  };
  const RunTag& newest = (*std::max_element(files.begin(), files.end(), is_less_new))->tag;
  std::map<std::uint64_t, Files> by_pass;
  for (const FoundFile* file : files) {
    if (file->tag.plan == newest.plan && (newest.is_part || file->tag.started == newest.started)) {
      by_pass[file->place.pass].push_back(file);
    }
  }
  Files kept;
  Files not_redone;
  std::optional<std::uint64_t> first_redo;
  for (const auto& [pass, all] : by_pass) {
    Files last = last_launch_of_pass(all);
    if (last.size() == all.size()) {
      not_redone.push_back(last.front());
    } else {
      first_redo = std::min(first_redo.value_or(UINT64_MAX), last.front()->tag.started);
    }
    drop_stale_ranks(last, log);
    kept.insert(kept.end(), last.begin(), last.end());
  }
  warn_of_old_pass(not_redone, first_redo.value_or(0), log);
  return kept;
}

}  // namespace

void drop_earlier_launches(std::vector<FoundFile>& files, const Log& log) {
  std::map<std::pair<std::string, std::string>, Files> by_output;
  std::set<const FoundFile*> kept;
  for (const FoundFile& file : files) {
    if (file.is_from_run && !file.argument.empty()) {
      by_output[{file.place.folder, file.record ? file.record->name : ""}].push_back(&file);
    } else {
      kept.insert(&file);
    }
  }
  for (const auto& [output, own] : by_output) {
    const Files last = last_launches(own, log);
    kept.insert(last.begin(), last.end());
  }
  if (kept.size() == files.size()) return;
  const auto is_dropped = [&](const FoundFile& file) { return kept.count(&file) == 0; };
  log(LogLevel::Warn,
      fmt::format("using only the last run; left out {} from before, such as '{}'. To evaluate "
                  "those, name them, or use --run",
                  pluralize(files.size() - kept.size(), "file"),
                  printable(std::find_if(files.begin(), files.end(), is_dropped)->path)));
  files.erase(std::remove_if(files.begin(), files.end(), is_dropped), files.end());
}

}  // namespace countercheck
