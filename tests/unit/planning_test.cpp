#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "collect/packing.hpp"
#include "collect/ranks.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

using Ids = std::vector<std::uint32_t>;

bool fits(const PackingProblem& problem, const std::set<std::uint32_t>& parts) {
  Ids used(problem.capacities.size());
  for (const std::uint32_t id : parts) {
    const PackingPart& part = problem.parts[id];
    used[part.pool] += part.weight;
    if (used[part.pool] > problem.capacities[part.pool]) return false;
    for (const std::uint32_t other : part.conflicts) {
      if (parts.count(other) > 0) return false;
    }
  }
  return true;
}

// `bin_of_item` may cover only the first items.
bool all_fit(const PackingProblem& problem, const Ids& bin_of_item) {
  std::map<std::uint32_t, std::set<std::uint32_t>> bins;
  for (std::size_t item = 0; item < bin_of_item.size(); ++item) {
    bins[bin_of_item[item]].insert(problem.items[item].begin(), problem.items[item].end());
  }
  return std::all_of(bins.begin(), bins.end(),
                     [&](const auto& bin) { return fits(problem, bin.second); });
}

// Tries every partition that extends `placed`, which takes `bins` bins.
std::uint32_t fewest_bins(const PackingProblem& problem, Ids placed = {}, std::uint32_t bins = 0) {
  if (!all_fit(problem, placed)) return UINT32_MAX;
  if (placed.size() == problem.items.size()) return bins;
  std::uint32_t fewest = UINT32_MAX;
  for (placed.push_back(0); placed.back() <= bins; ++placed.back()) {
    fewest = std::min(fewest, fewest_bins(problem, placed, std::max(bins, placed.back() + 1)));
  }
  return fewest;
}

PackingProblem random_problem(Dice& dice) {
  constexpr std::size_t parts = 12;
  PackingProblem problem;
  problem.capacities.resize(1 + dice.below(3));
  for (std::uint32_t& capacity : problem.capacities) capacity = 2 + dice.below(4);
  while (problem.parts.size() < parts) {
    problem.parts.push_back({dice.below(problem.capacities.size()), 1 + dice.below(2), {}});
  }
  for (auto conflicts = dice.below(4); conflicts > 0; --conflicts) {
    const std::uint32_t a = dice.below(parts);
    const std::uint32_t b = dice.below(parts);
    // As two modes of one event are, both are in one pool.
    if (a == b || problem.parts[a].pool != problem.parts[b].pool) continue;
    problem.parts[a].conflicts.push_back(b);
    problem.parts[b].conflicts.push_back(a);
  }
  for (const std::size_t items = 3 + dice.below(6); problem.items.size() < items;) {
    std::set<std::uint32_t> item;
    for (auto size = 1 + dice.below(3); size > 0; --size) item.insert(dice.below(parts));
    if (fits(problem, item)) problem.items.emplace_back(item.begin(), item.end());
  }
  // The lower bound counts every part, since the planner makes none that no item has.
  std::set<std::uint32_t> used;
  for (const Ids& item : problem.items) used.insert(item.begin(), item.end());
  for (std::uint32_t id = 0; id < parts; ++id) {
    if (used.count(id) == 0) problem.parts[id].weight = 0;
  }
  return problem;
}

}  // namespace

TEST_CASE("a small packing is valid, and has as few bins as brute force finds") {
  int with_many_bins = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    const PackingProblem problem = random_problem(dice);
    const Packing packing = pack(problem);
    const Ids& bins = packing.bin_of_item;
    INFO("seed " << seed);
    REQUIRE(bins.size() == problem.items.size());
    REQUIRE(all_fit(problem, bins));
    REQUIRE(*std::max_element(bins.begin(), bins.end()) + 1 == packing.bins);
    REQUIRE(packing.bins == fewest_bins(problem));
    REQUIRE(packing.lower_bound == packing.bins);
    with_many_bins += packing.bins > 2 ? 1 : 0;
  }
  CHECK(with_many_bins > 200);
  CHECK(pack({}).bins == 0);
}

TEST_CASE("a process has a rank only if a launcher started several") {
  const std::pair<const char*, std::optional<std::uint64_t>> cases[] = {
      {"", {}},
      {"OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=2", 0},
      {"OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=1", {}},
      {"PMI_RANK=3", 3},
      {"PMI_RANK=x PMI_SIZE=4", {}},
      {"PALS_RANKID=0 PALS_LOCAL_SIZE=4", 0},
      {"FLUX_TASK_RANK=0 FLUX_JOB_SIZE=2", 0},
      // A batch script, a step of srun, and mpirun inside such a step.
      {"SLURM_PROCID=0", {}},
      {"SLURM_PROCID=0 SLURM_NTASKS=8", {}},
      {"SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=8", 0},
      {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 OMPI_COMM_WORLD_RANK=5", 5},
      {"SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 PMI_RANK=0 PMI_SIZE=1", {}},
      {"PALS_RANKID=0 PALS_LOCAL_SIZE=1", 0},
      {"PALS_RANKID=0 PALS_LOCAL_SIZE=1 PMI_SIZE=1", {}},
      // A RANK that is left over from the shell, and that of torchrun.
      {"RANK=0 WORLD_SIZE=3 PMI_RANK=2 PMI_SIZE=3", 2},
      {"RANK=0 WORLD_SIZE=8 PMI_RANK=2 PMI_SIZE=3", 2},
      {"RANK=0 WORLD_SIZE=2 TORCHELASTIC_RUN_ID=none PMI_RANK=1 PMI_SIZE=2", 0},
  };
  for (const auto& [variables, rank] : cases) {
    std::map<std::string, std::string_view> values;
    for (const auto variable : split(variables)) {
      const auto parts = split(variable, "=");
      values[std::string(parts[0])] = parts[1];
    }
    INFO(variables);
    const auto found = parallel_rank([&](const char* name) { return values[name]; });
    CHECK((found ? std::optional(found->number) : std::nullopt) == rank);
  }
}
