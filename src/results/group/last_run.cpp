#include "results/group/last_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/text.hpp"
#include "collect/result_files.hpp"

namespace countercheck {
namespace {

struct TaggedFile {
  const std::string* path;
  Naming naming;
};

// The ranks of a launch share no time, and the next launch may have fewer of them. So a pass's last
// launch began about halfway between the last two starts of any one rank.
std::map<std::string, std::uint64_t> find_last_launches(const std::vector<TaggedFile>& files) {
  std::map<std::pair<std::string, std::string>, std::set<std::uint64_t, std::greater<>>> starts;
  for (const auto& [path, naming] : files) {
    starts[{naming.pass, naming.rank.empty() ? "rank_0" : naming.rank}].insert(naming.run->started);
  }
  std::map<std::string, std::uint64_t> by_pass;
  for (const auto& [key, times] : starts) {
    std::uint64_t& began = by_pass[key.first];
    if (times.size() > 1) {
      began = std::max(began, (*times.begin() + *std::next(times.begin()) + 1) / 2);
    }
  }
  return by_pass;
}

std::filesystem::file_time_type written_at(const std::string& path) {
  std::error_code ignored;  // Reading it will tell why.
  return std::filesystem::last_write_time(path, ignored);
}

bool started_before(const TaggedFile& a, const TaggedFile& b) {
  return a.naming.run->started < b.naming.run->started;
}

// A run of all passes stands alone, even if it failed halfway. A part completes what is there.
std::vector<TaggedFile> completing(const RunTag& newest, const std::vector<TaggedFile>& files) {
  std::vector<TaggedFile> alike;
  for (const TaggedFile& file : files) {
    const RunTag& tag = *file.naming.run;
    if (tag.plan == newest.plan && (newest.is_part || tag.started == newest.started)) {
      alike.push_back(file);
    }
  }
  return alike;
}

// The application may have changed in between.
void warn_of_old_pass(const std::vector<TaggedFile>& kept, const std::vector<TaggedFile>& replaced,
                      const Log& log) {
  std::set<std::string> redone;
  for (const TaggedFile& file : replaced) redone.insert(file.naming.pass);
  std::uint64_t first_redo = UINT64_MAX;
  for (const auto& [path, naming] : kept) {
    if (redone.count(naming.pass) > 0) first_redo = std::min(first_redo, naming.run->started);
  }
  for (const auto& [path, naming] : kept) {
    if (redone.empty() || redone.count(naming.pass) > 0 || naming.run->started >= first_redo) {
      continue;
    }
    log(LogLevel::Warn, fmt::format("'{}' is older than a pass that was run again. If the "
                                    "application has changed since, run its pass again too",
                                    printable(*path)));
    return;
  }
}

std::vector<std::string> choose_files(const std::vector<std::string>& files, const Log& log) {
  std::vector<TaggedFile> tagged;
  std::vector<std::string> others;
  for (const std::string& path : files) {
    Naming naming = naming_of(path);
    if (naming.run) {
      tagged.push_back({&path, std::move(naming)});
    } else {
      others.push_back(path);
    }
  }
  if (tagged.empty()) return files;
  const TaggedFile newest = *std::max_element(tagged.begin(), tagged.end(), started_before);

  // rocprofv3 may have been run by hand since.
  const auto is_older = [time = written_at(*newest.path)](const std::string& path) {
    return written_at(path) <= time;
  };
  others.erase(std::remove_if(others.begin(), others.end(), is_older), others.end());
  if (!others.empty()) return others;

  tagged = completing(*newest.naming.run, tagged);
  const auto launches = find_last_launches(tagged);
  const auto first_replaced =
      std::stable_partition(tagged.begin(), tagged.end(), [&](const TaggedFile& file) {
        return file.naming.run->started >= launches.at(file.naming.pass);
      });
  const std::vector<TaggedFile> replaced(first_replaced, tagged.end());
  tagged.erase(first_replaced, tagged.end());
  warn_of_old_pass(tagged, replaced, log);
  std::vector<std::string> kept;
  kept.reserve(tagged.size());
  for (const TaggedFile& file : tagged) kept.push_back(*file.path);
  return kept;
}

}  // namespace

std::vector<std::string> files_of_last_run(const std::vector<std::string>& files, const Log& log) {
  std::vector<std::string> kept = choose_files(files, log);
  if (kept.size() == files.size()) return kept;
  const std::string& first = *std::mismatch(kept.begin(), kept.end(), files.begin()).second;
  log(LogLevel::Warn, fmt::format("using only the last run; left out {} from before, such as '{}'. "
                                  "To evaluate those, name them, or use --run",
                                  pluralize(files.size() - kept.size(), "file"), printable(first)));
  return kept;
}

}  // namespace countercheck
