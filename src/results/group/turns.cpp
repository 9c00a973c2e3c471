#include "results/group/turns.hpp"

#include <algorithm>
#include <map>

namespace countercheck {

namespace {

/// What one start of `run` has left.
struct Start {
  std::vector<FoundFile*> files;

  const FoundFile& file() const { return *files.front(); }
};

/// Those of one rank, the last first. Only they share a clock.
using Starts = std::vector<Start>;

bool may_be_one_launch(const FoundFile& a, const FoundFile& b) {
  const bool has_counts = rank_count_of(a) > 0 && rank_count_of(b) > 0;
  return a.tag.plan == b.tag.plan && launch_id_of(a) == launch_id_of(b) &&
         (!has_counts || rank_count_of(a) == rank_count_of(b));
}

std::vector<std::size_t> places_like(const FoundFile& file, const Starts& starts) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (may_be_one_launch(file, starts[i].file())) places.push_back(i);
  }
  return places;
}

// Some launchers give their launches no id. If a rank then has missed one, only its application and
// its start can tell which.
std::size_t most_like(const FoundFile& file, const Starts& starts,
                      const std::vector<std::size_t>& places) {
  const auto distance = [&](std::size_t place) {
    const auto [early, late] = std::minmax(file.tag.started, starts[place].file().tag.started);
    return std::pair(application_of(file) != application_of(starts[place].file()), late - early);
  };
  return *std::min_element(places.begin(), places.end(),
                           [&](auto a, auto b) { return distance(a) < distance(b); });
}

// The place of the lowest rank's start in the same launch.
std::optional<std::size_t> counterpart(std::size_t place, const Starts& own, const Starts& lowest) {
  const FoundFile& file = own[place].file();
  const std::vector<std::size_t> ours = places_like(file, own);
  const std::vector<std::size_t> theirs = places_like(file, lowest);
  if (theirs.empty()) return std::nullopt;
  if (ours.size() == theirs.size()) {
    return theirs[static_cast<std::size_t>(std::find(ours.begin(), ours.end(), place) -
                                           ours.begin())];
  }
  const std::size_t found = most_like(file, lowest, theirs);
  return most_like(lowest[found].file(), own, ours) == place ? std::optional(found) : std::nullopt;
}

void set_turns(const Starts& own, const Starts& lowest) {
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::optional<std::size_t> found = counterpart(i, own, lowest);
    const int without_lowest = i == 0 ? -1 : static_cast<int>(lowest.size() + i);
    for (FoundFile* file : own[i].files) {
      file->turn = found ? static_cast<int>(*found) : without_lowest;
    }
  }
}

}  // namespace

void find_turns(std::vector<FoundFile>& files) {
  using ByTime = std::map<std::uint64_t, Start, std::greater<>>;
  std::map<std::pair<std::pair<std::string, std::string>, std::uint64_t>,
           std::map<std::uint64_t, ByTime>>
      passes;
  for (FoundFile& file : files) {
    if (!file.is_from_run) continue;
    passes[{output_of(file), file.place.pass}][file.parts.rank.value_or(0)][file.tag.started]
        .files.push_back(&file);
  }
  for (const auto& [pass, by_rank] : passes) {
    Starts lowest;
    for (const auto& [rank, by_time] : by_rank) {
      Starts own;
      for (const auto& [time, start] : by_time) own.push_back(start);
      if (lowest.empty()) lowest = own;
      set_turns(own, lowest);
    }
  }
}

}  // namespace countercheck
