#include "collect/result_files.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::string_view result_endings[] = {"results.db", "results.json",
                                               "counter_collection.csv",
                                               "counter_collection_trace.csv", "kernel_trace.csv"};

std::string first_bytes(const std::string& path) {
  std::string start(256, '\0');
  start.resize(std::fread(start.data(), 1, start.size(), open_file(path).get()));
  return start;
}

// Other programs call their files results.json too.
bool is_usable(const std::string& path) {
  if (!ends_with(path, ".json")) return true;
  std::string start = first_bytes(path);
  // So that ours is found in UTF-16 too, and its reader can say what is wrong.
  start.erase(std::remove(start.begin(), start.end(), '\0'), start.end());
  return start.size() < 32 ? !contains(start, "}") && !contains(start, "]")
                           : contains(start, "rocprofiler-sdk-tool");
}

}  // namespace

ResultFormat format_of_results(const std::string& path) {
  if (!is_regular_file(path)) return ResultFormat::CsvFile;  // A pipe can be read only once.
  if (ends_with(path, ".gz")) {
    return ends_with(path, ".json.gz") ? ResultFormat::JsonFile : ResultFormat::CsvFile;
  }
  const std::string start = first_bytes(path);
  if (start.empty()) throw Error(fmt::format("'{}' is empty", printable(path)));
  if (starts_with(start, "SQLite format 3") || ends_with(path, ".db")) {
    return ResultFormat::Database;
  }
  if (!starts_with(trim(start), "{") && !ends_with(path, ".json")) return ResultFormat::CsvFile;
  if (looks_like_utf16(start)) {
    throw Error(fmt::format("'{}' is UTF-16: save it in UTF-8", printable(path)));
  }
  return ResultFormat::JsonFile;
}

std::vector<std::string> files_under(const std::string& folder) {
  std::vector<std::string> found;
  std::set<std::string> seen;  // Links may lead in circles.
  for (std::deque<std::string> pending{folder}; !pending.empty(); pending.pop_front()) {
    if (!seen.insert(real_path(pending.front())).second) continue;
    for (std::string& path : folder_entries(pending.front())) {
      if (is_folder(path)) {
        pending.push_back(std::move(path));
      } else if (!starts_with(file_name(path), "._")) {  // macOS puts these beside its copies.
        found.push_back(std::move(path));
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

bool is_result_file(const std::string& path) {
  const std::string name(ends_with(path, ".csv.gz") ? without_gz(file_name(path))
                                                    : file_name(path));
  if (is_one_of(name, {"pmc_perf.csv", "merged.db"}) || matches_pattern(name, "rocpd*.db")) {
    return true;
  }
  if (matches_pattern(name, "results_*.csv") && !system_info_beside(path).empty()) return true;
  return std::any_of(std::begin(result_endings), std::end(result_endings),
                     [&](std::string_view ending) { return ends_with(name, ending); }) &&
         is_usable(path);
}

std::vector<std::string> result_files_under(const std::string& folder) {
  std::vector<std::string> found = files_under(folder);
  found.erase(std::remove_if(found.begin(), found.end(), std::not_fn(is_result_file)), found.end());
  return found;
}

std::string_view without_gz(std::string_view path) {
  return ends_with(path, ".gz") ? path.substr(0, path.size() - 3) : path;
}

std::string stem_of_results(const std::string& path) {
  const std::string_view plain = without_gz(path);
  for (const auto ending : result_endings) {
    if (ends_with(plain, ending)) return path.substr(0, plain.size() - ending.size());
  }
  return path;
}

std::string system_info_beside(const std::string& path) {
  for (const char* name : {"sysinfo.csv", "sysinfo.csv.gz"}) {
    if (std::string found = path_in(parent_folder(path), name); is_file(found)) return found;
  }
  return {};
}

}  // namespace countercheck
