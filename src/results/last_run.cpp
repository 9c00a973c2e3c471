#include "results/last_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "results/result_files.hpp"
#include "support/text.hpp"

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

std::vector<std::string> choose_files(const std::vector<std::string>& files) {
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
  const auto started_before = [](const TaggedFile& a, const TaggedFile& b) {
    return a.naming.run->started < b.naming.run->started;
  };
  const TaggedFile newest = *std::max_element(tagged.begin(), tagged.end(), started_before);
  // rocprofv3 may have been run by hand since.
  const auto is_older = [time = written_at(*newest.path)](const std::string& path) {
    return written_at(path) <= time;
  };
  others.erase(std::remove_if(others.begin(), others.end(), is_older), others.end());
  if (!others.empty()) return others;
  const auto is_of_other_plan = [&](const TaggedFile& file) {
    return file.naming.run->plan != newest.naming.run->plan;
  };
  tagged.erase(std::remove_if(tagged.begin(), tagged.end(), is_of_other_plan), tagged.end());
  const auto launches = find_last_launches(tagged);
  std::vector<std::string> kept;
  for (const auto& [path, naming] : tagged) {
    if (naming.run->started >= launches.at(naming.pass)) kept.push_back(*path);
  }
  return kept;
}

}  // namespace

std::vector<std::string> files_of_last_run(const std::vector<std::string>& files, const Log& log) {
  std::vector<std::string> kept = choose_files(files);
  if (kept.size() == files.size()) return kept;
  const std::string& first = *std::mismatch(kept.begin(), kept.end(), files.begin()).second;
  log(LogLevel::Warn, fmt::format("using only the last run; left out {} from before, such as '{}'. "
                                  "To evaluate those, name them",
                                  pluralize(files.size() - kept.size(), "file"), printable(first)));
  return kept;
}

}  // namespace countercheck
