// Bin packing in which items share their parts. For the planner, a bin is a pass, an item a
// counter, a part an event, and a pool a block's slots. With one pool of 4:
//
//   FETCH = {r, r32, bubble}   READS = {r}   WRITE = {w, w64}   HITS = {hit}
//
// 1. An item whose parts another has too goes wherever that superset does: READS follows FETCH.
// 2. Items that share no pool form components, which are packed on their own into the same bins.
// 3. A component is packed greedily, the hardest item first: {FETCH, HITS} and {WRITE}.
// 4. While that takes more bins than the lower bound, a depth-first search tries one bin fewer.
//    If it proves that impossible, the bound rises. Here 6 parts need 2 bins, so it is minimal.
#include "collect/packing.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

namespace countercheck {
namespace {

using Ids = std::vector<std::uint32_t>;

constexpr std::int64_t work_per_component = 4'000'000;
constexpr std::int64_t work_per_restart = 20'000;
constexpr std::uint32_t cannot = UINT32_MAX;

enum class Outcome : std::uint8_t { Found, Impossible, GaveUp };

/// A depth-first search for a packing of some items into a given number of bins.
class Search {
 public:
  Search(const PackingProblem& problem, const Ids& items, std::uint32_t bins)
      : problem_(problem),
        items_(items),
        bins_(bins),
        copies_(problem.parts.size()),
        free_(problem.capacities.size()) {
    std::vector<bool> counted(problem.parts.size());
    for (std::size_t pool = 0; pool < free_.size(); ++pool) {
      free_[pool] = std::int64_t{bins} * problem.capacities[pool];
    }
    for (const std::uint32_t item : items) {
      for (const std::uint32_t part : problem.items[item]) {
        if (!counted[part]) free_[problem.parts[part].pool] -= problem.parts[part].weight;
        counted[part] = true;
      }
    }
  }

  Outcome run(std::int64_t& work, Ids& bin_of_item) {
    // For each item placed or being placed, its untried bins, the best last.
    std::vector<Ids> choices;
    Ids placed;
    while (placed.size() < items_.size()) {
      if (choices.size() == placed.size()) {
        work -= static_cast<std::int64_t>(open_.size()) + 1;
        if (work < 0) return Outcome::GaveUp;
        choices.push_back(bins_for(items_[placed.size()]));
      }
      if (!choices.back().empty()) {
        change(items_[placed.size()], choices.back().back(), 1);
        placed.push_back(choices.back().back());
        choices.back().pop_back();
        continue;
      }
      if (placed.empty()) return Outcome::Impossible;
      choices.pop_back();
      change(items_[placed.size() - 1], placed.back(), -1);
      placed.pop_back();
    }
    for (std::size_t i = 0; i < items_.size(); ++i) bin_of_item[items_[i]] = placed[i];
    return Outcome::Found;
  }

  std::uint32_t bins_used() const { return static_cast<std::uint32_t>(open_.size()); }

 private:
  struct Bin {
    std::vector<std::uint16_t> uses;  // Of each part.
    std::vector<std::int32_t> load;   // Of each pool.
    int items = 0;
  };

  // The weight that an item adds to a bin. A part that another bin has too uses up free room, and
  // with none left the remaining parts cannot fit.
  std::uint32_t cost(std::uint32_t item, const Bin& bin) {
    added_.assign(free_.size(), 0);
    repeated_.assign(free_.size(), 0);
    std::uint32_t total = 0;
    for (const std::uint32_t id : problem_.items[item]) {
      if (bin.uses[id] > 0) continue;
      const PackingPart& part = problem_.parts[id];
      const auto is_here = [&](std::uint32_t other) { return bin.uses[other] > 0; };
      added_[part.pool] += part.weight;
      repeated_[part.pool] += copies_[id] > 0 ? part.weight : 0;
      if (bin.load[part.pool] + added_[part.pool] > problem_.capacities[part.pool] ||
          repeated_[part.pool] > free_[part.pool] ||
          std::any_of(part.conflicts.begin(), part.conflicts.end(), is_here)) {
        return cannot;
      }
      total += part.weight;
    }
    return total;
  }

  Ids bins_for(std::uint32_t item) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranked;
    // Empty bins are alike, so only one is tried.
    for (std::uint32_t bin = 0; bin <= open_.size() && bin < bins_; ++bin) {
      const std::uint32_t added = cost(item, bin < open_.size() ? open_[bin] : empty_);
      if (added == 0) return {bin};
      if (added != cannot) ranked.emplace_back(added, bin);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    Ids bins(ranked.size());
    std::transform(ranked.begin(), ranked.end(), bins.begin(),
                   [](const auto& one) { return one.second; });
    return bins;
  }

  // `step` is 1 to put an item in, and -1 to take the last one out again.
  void change(std::uint32_t item, std::uint32_t index, int step) {
    if (index == open_.size()) open_.push_back(empty_);
    Bin& bin = open_[index];
    for (const std::uint32_t id : problem_.items[item]) {
      bin.uses[id] = static_cast<std::uint16_t>(bin.uses[id] + step);
      if (bin.uses[id] != (step > 0 ? 1 : 0)) continue;
      const PackingPart& part = problem_.parts[id];
      const int weight = step * static_cast<int>(part.weight);
      bin.load[part.pool] += weight;
      copies_[id] += step;
      if (copies_[id] > (step > 0 ? 1 : 0)) free_[part.pool] -= weight;
    }
    bin.items += step;
    if (bin.items == 0) open_.pop_back();
  }

  const PackingProblem& problem_;
  const Ids& items_;
  std::uint32_t bins_;
  std::vector<int> copies_;
  std::vector<std::int64_t> free_;
  std::vector<Bin> open_;
  Bin empty_{std::vector<std::uint16_t>(problem_.parts.size()),
             std::vector<std::int32_t>(problem_.capacities.size())};
  std::vector<std::int64_t> added_;
  std::vector<std::int64_t> repeated_;
};

// For each item, the largest one that has all its parts: itself, if no other does.
Ids find_supersets(const PackingProblem& problem) {
  Ids order(problem.items.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) {
    return problem.items[a].size() > problem.items[b].size();
  });
  Ids supersets(order.size());
  std::vector<Ids> supersets_with(problem.parts.size());
  for (const std::uint32_t item : order) {
    const Ids& parts = problem.items[item];
    supersets[item] = order.front();
    if (parts.empty()) continue;
    const Ids& candidates = supersets_with[parts.front()];
    const auto superset =
        std::find_if(candidates.begin(), candidates.end(), [&](std::uint32_t other) {
          return std::includes(problem.items[other].begin(), problem.items[other].end(),
                               parts.begin(), parts.end());
        });
    supersets[item] = superset != candidates.end() ? *superset : item;
    if (supersets[item] != item) continue;
    for (const std::uint32_t part : parts) supersets_with[part].push_back(item);
  }
  return supersets;
}

// Items that share no pool, not even through others, do not hinder each other.
std::vector<Ids> find_components(const PackingProblem& problem, const Ids& supersets) {
  Ids leader(problem.capacities.size());
  std::iota(leader.begin(), leader.end(), 0U);
  for (const Ids& parts : problem.items) {
    for (const std::uint32_t part : parts) {
      const std::uint32_t from = leader[problem.parts[part].pool];
      const std::uint32_t to = leader[problem.parts[parts.front()].pool];
      std::replace(leader.begin(), leader.end(), from, to);
    }
  }
  std::vector<Ids> components(leader.size());
  for (std::uint32_t item = 0; item < supersets.size(); ++item) {
    if (supersets[item] != item || problem.items[item].empty()) continue;
    components[leader[problem.parts[problem.items[item].front()].pool]].push_back(item);
  }
  return components;
}

std::uint32_t bound_by_weight(const PackingProblem& problem) {
  Ids totals(problem.capacities.size());
  for (const PackingPart& part : problem.parts) totals[part.pool] += part.weight;
  std::uint32_t bound = problem.items.empty() ? 0 : 1;
  for (std::size_t pool = 0; pool < totals.size(); ++pool) {
    bound =
        std::max(bound, (totals[pool] + problem.capacities[pool] - 1) / problem.capacities[pool]);
  }
  return bound;
}

// The hard items first. Single parts come last: they fit wherever there is room.
void sort_by_difficulty(const PackingProblem& problem, Ids& items, std::minstd_rand* noise) {
  std::map<std::uint32_t, std::uint64_t> difficulty;
  for (const std::uint32_t item : items) {
    std::uint64_t& sum = difficulty[item];
    for (const std::uint32_t id : problem.items[item]) {
      const PackingPart& part = problem.parts[id];
      sum += 1000 * part.weight / problem.capacities[part.pool] + part.conflicts.size();
    }
    const PackingPart& first = problem.parts[problem.items[item].front()];
    const bool is_filler =
        problem.items[item].size() == 1 && first.weight == 1 && first.conflicts.empty();
    sum = is_filler ? 0 : 1 + sum * (noise != nullptr ? 50 + (*noise)() % 100 : 100);
  }
  std::stable_sort(items.begin(), items.end(),
                   [&](auto a, auto b) { return difficulty[a] > difficulty[b]; });
}

// Many short searches in varied orders find a packing sooner than one long one, which alone can
// prove that there is none.
Outcome pack_into(const PackingProblem& problem, Ids items, std::uint32_t bins, std::int64_t& work,
                  Ids& bin_of_item) {
  std::minstd_rand noise(bins);
  const auto straight_run = static_cast<std::int64_t>(items.size()) * (bins + 1);
  for (bool first = true; work > 0; first = false) {
    const std::int64_t allowed = first ? work / 4 : work_per_restart + straight_run;
    std::int64_t left = allowed;
    const Outcome outcome = Search(problem, items, bins).run(left, bin_of_item);
    work -= allowed - left + 1;
    if (outcome != Outcome::GaveUp) return outcome;
    sort_by_difficulty(problem, items, &noise);
  }
  return Outcome::GaveUp;
}

}  // namespace

Packing pack(const PackingProblem& problem) {
  const std::uint32_t bound = bound_by_weight(problem);
  Packing packing{Ids(problem.items.size()), std::min(bound, 1U), bound};
  const Ids supersets = find_supersets(problem);
  for (Ids& items : find_components(problem, supersets)) {
    sort_by_difficulty(problem, items, nullptr);
    // With a bin for each item, the search never turns back: it is the greedy packing.
    Search greedy(problem, items, static_cast<std::uint32_t>(items.size()));
    std::int64_t work = INT64_MAX;
    greedy.run(work, packing.bin_of_item);
    std::uint32_t bins = greedy.bins_used();
    for (work = work_per_component; bins > std::max(packing.bins, packing.lower_bound);) {
      const Outcome outcome = pack_into(problem, items, bins - 1, work, packing.bin_of_item);
      if (outcome == Outcome::Impossible) packing.lower_bound = bins;
      if (outcome != Outcome::Found) break;
      bins = 0;
      for (const std::uint32_t item : items) bins = std::max(bins, packing.bin_of_item[item] + 1);
    }
    packing.bins = std::max(packing.bins, bins);
  }
  for (std::size_t item = 0; item < supersets.size(); ++item) {
    packing.bin_of_item[item] = packing.bin_of_item[supersets[item]];
  }
  return packing;
}

std::optional<Ids> pack_within(const PackingProblem& problem, std::uint32_t bins,
                               std::int64_t& work) {
  Ids bin_of_item(problem.items.size());
  const Ids supersets = find_supersets(problem);
  for (Ids& items : find_components(problem, supersets)) {
    sort_by_difficulty(problem, items, nullptr);
    if (pack_into(problem, items, bins, work, bin_of_item) != Outcome::Found) return std::nullopt;
  }
  for (std::size_t item = 0; item < supersets.size(); ++item) {
    bin_of_item[item] = bin_of_item[supersets[item]];
  }
  return bin_of_item;
}

}  // namespace countercheck
