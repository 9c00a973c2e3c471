// Of the packings with the fewest bins, finds one that keeps wished-for items together. Each wish
// that is granted fuses its items into a unit, and the units are packed anew into as many bins as
// before.
#include "collect/grouping.hpp"

#include <algorithm>

namespace countercheck {
namespace {

constexpr std::int64_t work_for_all_wishes = 3'000'000;
constexpr std::int64_t work_for_one_wish = 100'000;

/// Items that go into a bin together.
struct Unit {
  ItemSet items;
  std::uint32_t bin = 0;
};
using Units = std::vector<Unit>;

void sort_once_each(std::vector<std::uint32_t>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

bool includes(const ItemSet& whole, const ItemSet& part) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

void add_unit(Units& units, const Unit& unit) {
  const auto holds_it = [&](const Unit& other) { return includes(other.items, unit.items); };
  if (std::any_of(units.begin(), units.end(), holds_it)) return;
  const auto is_in_it = [&](const Unit& other) { return includes(unit.items, other.items); };
  units.erase(std::remove_if(units.begin(), units.end(), is_in_it), units.end());
  units.push_back(unit);
}

class Grouper {
 public:
  Grouper(const PackingProblem& problem, const Wishes& wishes)
      : problem_(problem), wishes_(wishes) {}

  Grouping run() {
    for (std::uint32_t item = 0; item < problem_.items.size(); ++item) units_.push_back({{item}});
    units_ = with_all(wishes_.needs);
    const Packing fewest = pack(problem_of(units_));
    bins_ = fewest.bins;
    for (std::size_t i = 0; i < units_.size(); ++i) units_[i].bin = fewest.bin_of_item[i];
    if (bins_ > 1) {
      if (!take_if_it_packs(with_all(wishes_.preferences))) {
        for (const ItemSet& items : wishes_.preferences) try_to_join(items);
      }
      for (const ItemSet& pair : wishes_.neighbours) try_to_join(with_companions(pair));
    }
    std::vector<ItemSet> bins = items_by_bin();
    bins.erase(std::remove(bins.begin(), bins.end(), ItemSet()), bins.end());
    std::sort(bins.begin(), bins.end());
    return {std::move(bins), fewest.lower_bound};
  }

 private:
  std::vector<std::uint32_t> parts_of(const ItemSet& items) const {
    std::vector<std::uint32_t> parts;
    for (const std::uint32_t item : items) {
      parts.insert(parts.end(), problem_.items[item].begin(), problem_.items[item].end());
    }
    sort_once_each(parts);
    return parts;
  }

  bool fits_a_bin(const ItemSet& items) const {
    const std::vector<std::uint32_t> parts = parts_of(items);
    const auto is_there = [&](std::uint32_t id) {
      return std::binary_search(parts.begin(), parts.end(), id);
    };
    std::vector<std::uint32_t> load(problem_.capacities.size());
    for (const std::uint32_t id : parts) {
      const PackingPart& part = problem_.parts[id];
      load[part.pool] += part.weight;
      if (load[part.pool] > problem_.capacities[part.pool] ||
          std::any_of(part.conflicts.begin(), part.conflicts.end(), is_there)) {
        return false;
      }
    }
    return true;
  }

  Units with_all(const std::vector<ItemSet>& sets) const {
    Units units = units_;
    for (const ItemSet& items : sets) {
      if (items.size() > 1 && fits_a_bin(items)) add_unit(units, {items});
    }
    return units;
  }

  ItemSet with_companions(const ItemSet& pair) const {
    ItemSet items = pair;
    for (const std::uint32_t item : pair) {
      const auto has_it = [&](const Unit& unit) { return includes(unit.items, {item}); };
      const ItemSet& companions = std::find_if(units_.begin(), units_.end(), has_it)->items;
      items.insert(items.end(), companions.begin(), companions.end());
    }
    sort_once_each(items);
    return items;
  }

  PackingProblem problem_of(const Units& units) const {
    PackingProblem problem{problem_.capacities, problem_.parts, {}};
    for (const Unit& unit : units) problem.items.push_back(parts_of(unit.items));
    return problem;
  }

  std::vector<ItemSet> items_by_bin() const {
    std::vector<ItemSet> bins(bins_);
    for (const Unit& unit : units_) {
      bins[unit.bin].insert(bins[unit.bin].end(), unit.items.begin(), unit.items.end());
    }
    std::for_each(bins.begin(), bins.end(), sort_once_each);
    return bins;
  }

  bool take_if_it_packs(Units units) {
    std::int64_t work = work_for_one_wish;
    const auto bin_of_unit = pack_within(problem_of(units), bins_, work);
    work_left_ -= work_for_one_wish - work;
    if (!bin_of_unit) return false;
    for (std::size_t i = 0; i < units.size(); ++i) units[i].bin = (*bin_of_unit)[i];
    units_ = std::move(units);
    return true;
  }

  void try_to_join(const ItemSet& items) {
    work_left_ -= static_cast<std::int64_t>(problem_.items.size());
    if (work_left_ < 0 || items.size() < 2 || !fits_a_bin(items)) return;
    const std::vector<ItemSet> bins = items_by_bin();
    for (std::uint32_t bin = 0; bin < bins.size(); ++bin) {
      if (includes(bins[bin], items)) return add_unit(units_, {items, bin});
    }
    take_if_it_packs(with_all({items}));
  }

  const PackingProblem& problem_;
  const Wishes& wishes_;
  Units units_;
  std::uint32_t bins_ = 0;
  std::int64_t work_left_ = work_for_all_wishes;
};

}  // namespace

Grouping pack_with_wishes(const PackingProblem& problem, const Wishes& wishes) {
  return Grouper(problem, wishes).run();
}

}  // namespace countercheck
