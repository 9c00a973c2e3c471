#include "results/group/last_launch.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

using Files = std::vector<const FoundFile*>;

using ByTurn = std::map<int, Files>;

const FoundFile& lead_of(const Files& launch) {
  return **std::min_element(launch.begin(), launch.end(),
                            [](auto a, auto b) { return a->parts.rank < b->parts.rank; });
}

// The last launch of a pass, and its last for each application that another pass last ran with.
Files last_launches_of_pass(const ByTurn& launches, std::set<std::string> applications) {
  Files kept;
  bool has_last = false;
  for (const auto& [turn, files] : launches) {
    const bool is_wanted = turn >= 0 && applications.erase(application_of(lead_of(files))) > 0;
    if (!has_last || is_wanted) kept.insert(kept.end(), files.begin(), files.end());
    has_last |= turn >= 0;
  }
  return kept;
}

// Their rank was started again, and wrote nothing. If no rank did, the earlier launch is all there
// is.
void drop_stale_ranks(Files& files, const Log& log) {
  const auto is_stale = [](const FoundFile* file) {
    return file->has_later_record && file->turn == 0;
  };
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
  std::map<std::uint64_t, ByTurn> by_pass;
  std::set<std::string> applications;
  for (const FoundFile* file : files) {
    if (file->tag.plan == newest.plan && (newest.is_part || file->tag.started == newest.started)) {
      by_pass[file->place.pass][file->turn].push_back(file);
    }
  }
  for (const auto& [pass, launches] : by_pass) {
    if (launches.count(0) > 0) applications.insert(application_of(lead_of(launches.at(0))));
  }
  applications.erase("");
  Files kept;
  Files not_redone;
  std::optional<std::uint64_t> first_redo;
  for (const auto& [pass, launches] : by_pass) {
    Files last = last_launches_of_pass(launches, applications);
    const FoundFile& lead = lead_of(launches.begin()->second);
    if (launches.size() == 1) {
      not_redone.push_back(&lead);
    } else if (applications.size() < 2) {
      first_redo = std::min(first_redo.value_or(UINT64_MAX), lead.tag.started);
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
      by_output[output_of(file)].push_back(&file);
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
