#include "results/group/paths.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "collect/result_files.hpp"

namespace countercheck {

namespace {

std::optional<std::uint64_t> number_after(std::string_view part,
                                          std::initializer_list<std::string_view> words) {
  const auto halves = split(part, "_");
  return halves.size() == 2 && is_one_of(halves[0], words) ? parse_decimal(halves[1])
                                                           : std::nullopt;
}

void add_pass(PathParts& parts, std::uint64_t number) {
  constexpr std::uint64_t most_passes = 100;
  parts.pass += fmt::format("{:020}/", number);
  parts.has_first_numbers = number <= most_passes;
}

void read_file_name(std::string_view name, PathParts& parts) {
  // Each such file of rocprofiler-compute is a pass.
  if (matches_pattern(without_gz(name), "results_pmc_perf*.csv")) {
    parts.pass += without_gz(name);
    parts.has_first_numbers = true;
    return;
  }
  const auto words = split(name, "_.");
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const auto number = parse_decimal(words[i + 1]);
    if (number && words[i] == "rank") parts.rank = number;
    if (number && is_one_of(words[i], {"pass", "pmc"})) add_pass(parts, *number);
  }
}

}  // namespace

PathParts parts_of(std::string_view path) {
  PathParts parts;
  const std::size_t name_start = path.rfind('/') + 1;
  if (starts_with(path, "/")) parts.folder = "/";
  for (const auto folder : split(path.substr(0, name_start), "/")) {
    if (const auto pass = number_after(folder, {"pass", "pmc"})) {
      add_pass(parts, *pass);
      parts.has_pass_folder = true;
    } else if (const auto rank = number_after(folder, {"rank"})) {
      parts.rank = rank;
    } else if (folder != ".") {
      (parts.has_pass_folder || parts.rank ? parts.below : parts.folder).append(folder).append("/");
    }
  }
  read_file_name(path.substr(name_start), parts);
  return parts;
}

PlaceOfRun place_of_run(std::string_view path) {
  auto folders = split(path.substr(0, path.rfind('/') + 1), "/");
  const auto is_pass = [](std::string_view folder) {
    return number_after(folder, {"pass"}).has_value();
  };
  auto last = std::find_if(folders.rbegin(), folders.rend(), is_pass);
  if (last == folders.rend()) return {join(folders, "/")};
  // For a job with keys of its own, rocprofv3 adds a pass_1 to ours.
  if (*last == "pass_1" && last + 1 != folders.rend() && is_pass(last[1]) && last[1] != "pass_1") {
    ++last;
  }
  const std::uint64_t pass = number_after(*last, {"pass"}).value_or(0);
  folders.erase(last.base() - 1, folders.end());
  return {join(folders, "/"), pass};
}

std::string name_of_process(const std::string& path) {
  const PathParts parts = parts_of(path);
  const std::string stem = file_name(stem_of_results(path) + "_");
  const auto words = split(stem, "_");
  std::vector<std::string_view> kept;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_numbered = i + 1 < words.size() && parse_decimal(words[i + 1]);
    if (is_numbered && is_one_of(words[i], {"pass", "pmc", "rank"})) {
      ++i;
    } else {
      kept.push_back(words[i]);
    }
  }
  const std::string name = parts.folder + parts.below + join(kept, "_");
  return join(split(name, "/"), "/");
}

std::string without_host_number(std::string folder) {
  const auto start = folder.size() < 2 ? 0 : folder.rfind('/', folder.size() - 2) + 1;
  folder.erase(
      std::remove_if(folder.begin() + static_cast<std::ptrdiff_t>(start), folder.end(), is_digit),
      folder.end());
  return folder;
}

std::size_t common_words(std::string_view a, std::string_view b) {
  const auto left = split(a, "/_");
  const auto right = split(b, "/_");
  return static_cast<std::size_t>(
      std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin());
}

}  // namespace countercheck
