#include "results/group/found_files.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "collect/result_files.hpp"
#include "results/group/last_launch.hpp"
#include "results/group/records.hpp"
#include "results/group/turns.hpp"
#include "results/read/readers.hpp"

namespace countercheck {

namespace {

// Whether another file holds the same, in a form that is better to read.
bool has_twin(const std::string& path, const std::vector<std::string>& sorted) {
  const auto is_there = [&](std::string_view other) {
    return std::binary_search(sorted.begin(), sorted.end(), other);
  };
  if (ends_with(path, ".gz") && is_there(without_gz(path))) return true;
  if (ends_with(path, "results.db") && !can_read_databases()) {
    return is_there(stem_of_results(path) + "counter_collection.csv");
  }
  // `rocprof-compute analyze` makes it from the files of the passes.
  if (without_gz(file_name(path)) != "pmc_perf.csv") return false;
  const std::string start = path.substr(0, path.rfind('/') + 1) + "results_";
  const auto next = std::lower_bound(sorted.begin(), sorted.end(), start);
  return next != sorted.end() && starts_with(*next, start) && ends_with(without_gz(*next), ".csv");
}

// The older rocprof names its file after its input, and people rename theirs. But beside or above
// the profiler's own files, such a one is mostly a table that was made from them.
std::vector<std::string> by_name_or_columns(const std::vector<std::string>& sorted) {
  std::vector<std::string> named;
  std::copy_if(sorted.begin(), sorted.end(), std::back_inserter(named), is_result_file);
  std::vector<std::string> all = named;
  for (const std::string& path : sorted) {
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    const auto next = std::lower_bound(named.begin(), named.end(), folder);
    if (next != named.end() && starts_with(*next, folder)) continue;
    if (ends_with(without_gz(path), ".csv") && is_regular_file(path) &&
        has_columns_of_results(path)) {
      all.push_back(path);
    }
  }
  std::sort(all.begin(), all.end());
  return all;
}

std::vector<std::string> results_in(const std::string& folder, const std::string& run) {
  const std::vector<std::string> all = by_name_or_columns(files_under(folder));
  std::vector<std::string> found;
  for (const std::string& path : all) {
    if (contains(path, run) && !has_twin(path, all)) found.push_back(path);
  }
  if (!found.empty()) return found;
  throw Error(fmt::format("there are no results under '{}'{}", printable(folder),
                          run.empty() ? ", such as *_counter_collection.csv, *_kernel_trace.csv or "
                                        "*_results.db; name a file that is called otherwise"
                                      : " with " + quote(run) + " in their path"));
}

FoundFile found_file(const std::string& path, const std::string& argument) {
  FoundFile file{path, std::filesystem::absolute(path).lexically_normal().string(), argument};
  if (const auto tag = find_run_tag(file_name(path))) {
    file.is_from_run = true;
    file.tag = *tag;
    file.place = place_of_run(file.absolute);
  }
  return file;
}

// The folders above all files say nothing of which belong together.
void read_paths(std::vector<FoundFile>& sorted) {
  const std::string& first = sorted.front().absolute;
  const std::string& last = sorted.back().absolute;
  const auto alike = std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first;
  const std::size_t start =
      first.rfind('/', static_cast<std::size_t>(alike - first.begin()) - 1) + 1;
  for (FoundFile& file : sorted) {
    file.parts = parts_of(file.is_from_run ? file_name(file.path) : file.absolute.substr(start));
  }
}

}  // namespace

std::vector<FoundFile> result_files(const std::vector<std::string>& paths, const std::string& run,
                                    const Log& log) {
  std::vector<FoundFile> files;
  for (const std::string& path : paths) {
    if (!is_folder(path)) {
      files.push_back(found_file(path, ""));
      continue;
    }
    for (const std::string& below : results_in(path, run)) files.push_back(found_file(below, path));
  }
  if (files.empty()) return files;
  std::sort(files.begin(), files.end(), [](const FoundFile& a, const FoundFile& b) {
    return std::tie(a.absolute, a.argument) < std::tie(b.absolute, b.argument);
  });
  std::set<std::string> seen;
  const auto is_repeat = [&](const FoundFile& file) {
    return !seen.insert(absolute_path(file.path)).second;
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_repeat), files.end());
  read_paths(files);
  find_records(files, run.empty());
  find_turns(files);
  drop_earlier_launches(files, log);
  return files;
}

}  // namespace countercheck
