#include "results/compute/calls.hpp"

#include <algorithm>
#include <cmath>

#include "model/catalog/thresholds.hpp"

namespace countercheck {
namespace {

// Between the two nearest values. It reorders them.
template <typename Number>
double quantile(std::vector<Number>& values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  const auto low = static_cast<double>(*below);
  if (place == std::floor(place)) return low;
  return low + (place - std::floor(place)) *
                   (static_cast<double>(*std::min_element(below + 1, values.end())) - low);
}

}  // namespace

void CallCollector::add(const Dispatch& dispatch) {
  const Resources& resources = dispatch.resources;
  Alike& alike = launches_[{dispatch.grid, resources.workgroup, resources.lds_bytes}];
  if (alike.count++ == 0) alike.resources = resources;
  if (dispatch.end <= dispatch.start) return;
  alike.times.push_back(dispatch.end - dispatch.start);
  alike.total += alike.times.back();
  if (first_ == 0) first_ = alike.times.back();
}

Calls CallCollector::finish() {
  Calls calls;
  std::vector<std::uint64_t> times;
  std::vector<double> against_their_like;
  const Alike* usual = nullptr;
  for (auto& [launch, alike] : launches_) {
    const std::uint64_t grid = std::get<0>(launch);
    if (grid > 0) calls.grids[grid] += alike.count;
    if (usual == nullptr ||
        std::tie(alike.total, alike.count) > std::tie(usual->total, usual->count)) {
      usual = &alike;
      calls.usual_grid = grid;
      calls.usual_resources = alike.resources;
    }
    times.insert(times.end(), alike.times.begin(), alike.times.end());
    if (alike.times.size() < 2) continue;
    const double median = quantile(alike.times, 0.5);
    for (const std::uint64_t time : alike.times) {
      against_their_like.push_back(static_cast<double>(time) / median);
    }
  }
  if (times.empty()) return calls;
  const auto [least, most] = std::minmax_element(times.begin(), times.end());
  calls.times = {times.size(), 0, *least, *most, 0, first_};
  const double shortest = 1000 * value_of(Threshold::ShortestCallMicroseconds);
  double total = 0;
  for (const std::uint64_t time : times) {
    total += static_cast<double>(time);
    if (static_cast<double>(time) < shortest) {
      calls.times.share_of_short += static_cast<double>(time);
    }
  }
  calls.times.share_of_short /= total;
  calls.times.median = static_cast<std::uint64_t>(std::round(quantile(times, 0.5)));
  if (!against_their_like.empty()) {
    calls.times.spread = quantile(against_their_like, 0.75) - quantile(against_their_like, 0.25);
  }
  return calls;
}

}  // namespace countercheck
