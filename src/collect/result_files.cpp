#include "collect/result_files.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace countercheck {
namespace {

constexpr std::string_view result_endings[] = {
    "results.db", "results.json", "counter_collection.csv", "counter_collection_trace.csv"};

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

bool is_result_file(const std::string& path) {
  const std::string name = file_name(path);
  if (starts_with(name, "._")) return false;  // macOS puts these beside the files that it copies.
  if (name == "pmc_perf.csv" || matches_pattern(name, "rocpd*.db")) return true;
  const auto own = std::find_if(std::begin(result_endings), std::end(result_endings),
                                [&](std::string_view ending) { return ends_with(name, ending); });
  if (own == std::end(result_endings)) return false;
  return is_usable(path);
}

bool is_numbered(std::string_view part, std::initializer_list<std::string_view> words) {
  const auto halves = split(part, "_");
  return halves.size() == 2 && is_one_of(halves[0], words) && parse_decimal(halves[1]);
}

}  // namespace

ResultFormat format_of_results(const std::string& path) {
  if (!is_regular_file(path)) return ResultFormat::CsvFile;  // A pipe can be read only once.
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

std::vector<std::string> result_files_under(const std::string& folder) {
  std::vector<std::string> found;
  std::set<std::string> seen;  // Links may lead in circles.
  for (std::deque<std::string> pending{folder}; !pending.empty(); pending.pop_front()) {
    if (!seen.insert(real_path(pending.front())).second) continue;
    for (std::string& path : folder_entries(pending.front())) {
      if (is_folder(path)) {
        pending.push_back(std::move(path));
      } else if (is_result_file(path)) {
        found.push_back(std::move(path));
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

Naming naming_of(const std::string& path) {
  Naming naming;
  naming.run = find_run_tag(file_name(path));
  const std::string own_name = file_name(path);
  for (const auto part : split(path, "/")) {
    const auto words = split(part, "_");
    // A folder such as lora_rank_8 is an experiment.
    const bool may_name_rank = words.size() == 2 || part == own_name;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool numbered = i + 1 < words.size() && parse_decimal(words[i + 1]);
      if (numbered && is_one_of(words[i], {"pass", "pmc"})) {
        ++i;
        naming.pass += fmt::format("{:0>8}/", words[i]);
      } else if (numbered && may_name_rank && words[i] == "rank") {
        ++i;
        naming.rank = fmt::format("rank_{}", words[i]);
      } else if (!is_one_of(words[i], {"counter", "collection.csv", "collection", "trace.csv",
                                       "results.db", "results.json"})) {
        naming.rest.append(naming.rest.empty() ? "" : i == 0 ? "/" : "_").append(words[i]);
      }
    }
  }
  const std::string folder = parent_folder(path);
  if (starts_with(folder, "/")) naming.place = "/";
  for (const auto part : split(folder, "/")) {
    if (part != "." && !is_numbered(part, {"pass", "pmc", "rank"})) {
      naming.place.append(part).append("/");
    }
  }
  return naming;
}

}  // namespace countercheck
