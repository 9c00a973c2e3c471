#include "results/compute/calls.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "model/catalog/thresholds.hpp"

namespace countercheck {
namespace {

// Between the two nearest values. It reorders them.
std::uint64_t quantile(std::vector<std::uint64_t>& values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  if (place == std::floor(place)) return *below;
  const auto gap = static_cast<double>(*std::min_element(below + 1, values.end()) - *below);
  return *below + static_cast<std::uint64_t>(std::round((place - std::floor(place)) * gap));
}

CallTimes times_of_calls(std::vector<std::uint64_t>& times) {
  if (times.empty()) return {};
  return {times.size(),
          std::accumulate(times.begin(), times.end(), std::uint64_t{0}),
          *std::min_element(times.begin(), times.end()),
          quantile(times, 0.25),
          quantile(times, 0.5),
          quantile(times, 0.75),
          *std::max_element(times.begin(), times.end())};
}

double share_of_short_calls(const std::vector<std::uint64_t>& times) {
  const double shortest = 1000 * value_of(Threshold::ShortestCallMicroseconds);
  double total = 0;
  double in_short = 0;
  for (const std::uint64_t time : times) {
    const auto length = static_cast<double>(time);
    total += length;
    in_short += length < shortest ? length : 0;
  }
  return total > 0 ? in_short / total : 0;
}

}  // namespace

void CallCollector::add(const Dispatch& dispatch, const Timeline& timeline) {
  const Resources& resources = dispatch.resources;
  Alike& alike = launches_[{dispatch.grid, resources.workgroup, resources.lds_bytes}];
  if (alike.count++ == 0) alike.resources = resources;
  if (dispatch.end <= dispatch.start) return;
  alike.times.push_back(dispatch.end - dispatch.start);
  alike.total += alike.times.back();
  if (std::exchange(last_timeline_, &timeline) == &timeline) return;
  ++alike.firsts;
  alike.total_of_firsts += alike.times.back();
}

Calls CallCollector::finish() {
  Calls calls;
  std::vector<std::uint64_t> times;
  std::map<std::uint64_t, std::vector<std::uint64_t>> by_grid;
  const Alike* usual = nullptr;
  for (const auto& [launch, alike] : launches_) {
    const std::uint64_t grid = std::get<0>(launch);
    if (usual == nullptr ||
        std::tie(alike.total, alike.count) > std::tie(usual->total, usual->count)) {
      usual = &alike;
      calls.usual_grid = grid;
      calls.usual_resources = alike.resources;
    }
    if (alike.times.empty()) continue;
    times.insert(times.end(), alike.times.begin(), alike.times.end());
    by_grid[grid].insert(by_grid[grid].end(), alike.times.begin(), alike.times.end());
    if (alike.firsts == 0 || alike.firsts == alike.times.size()) continue;
    const std::uint64_t expected =
        (alike.total - alike.total_of_firsts) / (alike.times.size() - alike.firsts) * alike.firsts;
    if (static_cast<double>(alike.total_of_firsts) >=
        value_of(Threshold::WarmUpTimes) * static_cast<double>(expected)) {
      calls.warm_up += alike.total_of_firsts - expected;
    }
  }
  calls.share_of_short = share_of_short_calls(times);
  calls.times = times_of_calls(times);
  for (auto& [grid, own] : by_grid) {
    calls.by_grid[grid] = by_grid.size() == 1 ? calls.times : times_of_calls(own);
  }
  return calls;
}

}  // namespace countercheck
