#include "results/group/missing.hpp"

#include <algorithm>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

void find_missing_ranks(const Launch& launch, const std::string& name,
                        std::vector<MissingPart>& missing) {
  std::set<std::uint64_t> ranks;
  for (const RecordedProcess* process : launch) {
    if (const auto rank = process->file->parts.rank) ranks.insert(*rank);
  }
  const FoundFile& file = first_file_of(launch);
  // People often profile one rank alone.
  if (ranks.empty() || (ranks.size() == 1 && !file.is_from_run)) return;
  const std::uint64_t count = std::max(rank_count_of(file), *ranks.rbegin() + 1);
  if (count <= ranks.size()) return;
  constexpr std::size_t most_named = 8;
  std::vector<std::string> absent;
  for (std::uint64_t rank = 0; rank < count && absent.size() < most_named; ++rank) {
    if (ranks.count(rank) == 0) absent.push_back(std::to_string(rank));
  }
  if (const std::uint64_t rest = count - ranks.size() - absent.size(); rest > 0) {
    absent.push_back(fmt::format("{} more", rest));
  }
  missing.push_back(
      {name,
       fmt::format("there are no results of rank{} {}, so the totals are of {} of {} ranks",
                   absent.size() > 1 ? "s" : "", in_prose(absent, absent.size()), ranks.size(),
                   count),
       "such a rank may have failed, or started no kernel: look at the job's log"});
}

bool is_in_pass_folder(const FoundFile& file) {
  const std::string named =
      (std::filesystem::absolute(file.argument) / "").lexically_normal().string();
  return named.size() > file.place.folder.size() + 2;  // That lacks both of its slashes.
}

}  // namespace

std::vector<MissingPart> find_missing(const Passes& run, const std::string& name) {
  std::vector<MissingPart> missing;
  const FoundFile& first = first_file_of(run.front());
  if (first.argument.empty()) return missing;
  find_missing_ranks(run.front(), name, missing);  // The other passes have the same.
  if (!first.record || is_in_pass_folder(first)) return missing;
  for (const std::uint64_t pass : first.record->passes) {
    const auto is_it = [&](const Launch& launch) {
      return first_file_of(launch).place.pass == pass;
    };
    if (std::any_of(run.begin(), run.end(), is_it)) continue;
    missing.push_back({name, fmt::format("there are no results of pass {} of this run", pass),
                       fmt::format("collect it with the same command and '--pass {}'", pass)});
  }
  return missing;
}

}  // namespace countercheck
