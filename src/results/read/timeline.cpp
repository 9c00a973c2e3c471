#include "results/read/timeline.hpp"

#include <algorithm>

#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

template <typename Item>
void keep_rows(std::vector<Item>& items, std::size_t width,
               const std::vector<std::uint32_t>& places) {
  std::vector<Item> kept;
  kept.reserve(places.size() * width);
  for (const std::uint32_t place : places) {
    const Item* row = items.data() + place * width;
    kept.insert(kept.end(), row, row + width);
  }
  items = std::move(kept);
}

}  // namespace

bool has_counters(const Timeline& timeline) {
  return std::any_of(timeline.series.begin(), timeline.series.end(),
                     [](const Series& series) { return !series.is_of_dispatch; });
}

bool has_times(const Timeline& timeline) {
  return std::any_of(timeline.dispatches.begin(), timeline.dispatches.end(),
                     [](const Dispatch& dispatch) { return dispatch.end > 0; });
}

void use_times_of_dispatches(Timeline& timeline, std::uint32_t pass) {
  for (Series& series : timeline.series) {
    if (series.is_of_dispatch && series.name == duration_name) series.name = own_duration_name;
  }
  Series times{std::string(duration_name), pass, {}, true};
  times.values.reserve(timeline.dispatches.size());
  for (const Dispatch& dispatch : timeline.dispatches) {
    times.values.push_back(dispatch.end > dispatch.start
                               ? static_cast<double>(dispatch.end - dispatch.start)
                               : no_value);
  }
  timeline.series.push_back(std::move(times));
}

void keep_dispatches(Series& series, const std::vector<std::uint32_t>& places) {
  if (places.size() == series.values.size() && std::is_sorted(places.begin(), places.end())) return;
  keep_rows(series.values, 1, places);
  keep_rows(series.instances, series.width, places);
}

void keep_dispatches(Timeline& timeline, const std::vector<std::uint32_t>& places) {
  keep_rows(timeline.dispatches, 1, places);
  for (Series& series : timeline.series) keep_dispatches(series, places);
}

Stretch stretch_of(const Timeline& timeline) {
  Stretch stretch;
  for (const Dispatch& dispatch : timeline.dispatches) {
    if (dispatch.start > 0) stretch = covering(stretch, {dispatch.start, dispatch.end});
  }
  return stretch;
}

Stretch stretch_of(const Activity& activity) {
  Stretch stretch;
  for (const SampledSeries& series : activity.sampled) {
    stretch = covering(stretch, {series.points.front().time, series.points.back().time});
  }
  for (const auto& [process, calls] : activity.calls) {
    for (const RcclCall& call : calls) stretch = covering(stretch, {call.start, call.end});
  }
  return stretch;
}

std::uint32_t KernelNames::id_of(std::string_view name) {
  if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
  return ids_.emplace(names_.emplace_back(name), ids_.size()).first->second;
}

}  // namespace countercheck
