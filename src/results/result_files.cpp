#include "results/result_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "results/last_run.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck {

namespace {

constexpr std::string_view csv_ending = "counter_collection.csv";
constexpr std::string_view database_ending = "results.db";
constexpr int max_folder_depth = 8;

void find_files(const std::string& folder, int depth, std::vector<std::string>& files) {
  for (const std::string& path : entries_starting_with(folder, "")) {
    if (is_folder(path) && depth < max_folder_depth) find_files(path, depth + 1, files);
    if (ends_with(path, csv_ending)) files.push_back(path);
    // A run that wrote both formats counts once.
    const std::string stem = path.substr(0, path.rfind(database_ending));
    if (ends_with(path, database_ending) && !is_file(stem + std::string(csv_ending))) {
      files.push_back(path);
    }
  }
}

}  // namespace

std::vector<std::string> result_files_under(const std::string& folder) {
  std::vector<std::string> found;
  find_files(folder, 0, found);
  return found;
}

std::vector<std::string> result_files(const std::vector<std::string>& paths, const std::string& run,
                                      const Log& log) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (!is_folder(path)) {
      files.push_back(path);
      continue;
    }
    std::vector<std::string> found = result_files_under(path);
    const auto is_other = [&](const std::string& file) { return !contains(file, run); };
    found.erase(std::remove_if(found.begin(), found.end(), is_other), found.end());
    if (found.empty()) {
      throw Error(fmt::format("there is no *_{} or *_{} under '{}'{}", csv_ending, database_ending,
                              printable(path),
                              run.empty() ? "" : " with " + quote(run) + " in its path"));
    }
    for (std::string& file : files_of_last_run(found, log)) files.push_back(std::move(file));
  }
  std::set<std::string> seen;
  const auto is_repeat = [&](const std::string& path) {
    return !seen.insert(absolute_path(path)).second;
  };
  files.erase(std::remove_if(files.begin(), files.end(), is_repeat), files.end());
  return files;
}

bool is_database(const std::string& path) {
  std::string start(15, '\0');
  return is_regular_file(path) &&
         std::fread(start.data(), 1, start.size(), open_file(path).get()) > 0 &&
         start == "SQLite format 3";
}

Naming naming_of(const std::string& path) {
  Naming naming;
  naming.run = find_run_tag(file_name(path));
  for (const auto part : split(path, "/")) {
    const auto words = split(part, "_");
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool numbered = i + 1 < words.size() && parse_decimal(words[i + 1]);
      if (numbered && is_one_of(words[i], {"pass", "pmc"})) {
        ++i;
        naming.pass += fmt::format("{:0>8}/", words[i]);
      } else if (numbered && words[i] == "rank") {
        ++i;
        naming.rank = fmt::format("rank_{}", words[i]);
      } else if (!is_one_of(words[i], {"counter", "collection.csv", "results.db"})) {
        naming.rest.append(naming.rest.empty() ? "" : i == 0 ? "/" : "_").append(words[i]);
      }
    }
  }
  return naming;
}

}  // namespace countercheck
