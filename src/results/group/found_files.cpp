#include "results/group/found_files.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/group/last_run.hpp"
#include "results/read/readers.hpp"

namespace countercheck {

std::vector<FoundFile> result_files(const std::vector<std::string>& paths, const std::string& run,
                                    const Log& log) {
  std::vector<FoundFile> files;
  for (const std::string& path : paths) {
    if (!is_folder(path)) {
      files.push_back({path, ""});
      continue;
    }
    std::vector<std::string> found = result_files_under(path);
    const auto is_other = [&](const std::string& file) {
      constexpr std::string_view ending = "results.db";
      const bool has_csv_instead =
          ends_with(file, ending) && !can_read_databases() &&
          is_file(file.substr(0, file.size() - ending.size()) + "counter_collection.csv");
      return has_csv_instead || !contains(file, run);
    };
    found.erase(std::remove_if(found.begin(), found.end(), is_other), found.end());
    if (found.empty()) {
      throw Error(fmt::format(
          "there is no *_counter_collection.csv, *_results.db or *_results.json under '{}'{}",
          printable(path),
          run.empty() ? "; name a file that is called otherwise"
                      : " with " + quote(run) + " in its path"));
    }
    for (std::string& file : files_of_last_run(found, log)) {
      files.push_back({std::move(file), path});
    }
  }
  std::set<std::string> seen;
  const auto is_repeat = [&](const FoundFile& file) {
    return !seen.insert(absolute_path(file.path)).second;
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_repeat), files.end());
  return files;
}

}  // namespace countercheck
