#include "results/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace countercheck {

std::uint32_t KernelNames::id_of(std::string_view name) {
  if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
  return ids_.emplace(names_.emplace_back(name), ids_.size()).first->second;
}

// The number of dispatches so far, if it is a new one.
std::size_t TimelineBuilder::place_of(Open& open, std::uint64_t dispatch) {
  const std::vector<Dispatch>& all = open.timeline.dispatches;
  if (!all.empty() && all.back().id == dispatch) return all.size() - 1;
  if (open.places.empty()) {
    if (all.empty() || all.back().id < dispatch) return all.size();
    for (std::uint32_t i = 0; i < all.size(); ++i) open.places.emplace(all[i].id, i);
  }
  return open.places.try_emplace(dispatch, all.size()).first->second;
}

const char* TimelineBuilder::add(const Sample& sample) {
  constexpr std::size_t rows_per_update = 50'000;
  ++rows_;
  if (progress_ && rows_ % rows_per_update == 0) progress_(path_, rows_);
  if (last_ == nullptr || last_->timeline.process != sample.process ||
      last_->timeline.agent != sample.agent) {
    last_ = &open_[{std::string(sample.process), std::string(sample.agent)}];
    last_->timeline.process = sample.process;
    last_->timeline.agent = sample.agent;
  }
  std::vector<Dispatch>& dispatches = last_->timeline.dispatches;
  const std::size_t place = place_of(*last_, sample.dispatch);
  if (place == dispatches.size()) {
    dispatches.push_back({sample.dispatch, sample.start, sample.end, kernels_.id_of(sample.kernel),
                          static_cast<std::uint32_t>(sample.grid)});
    const std::uint64_t figures[] = {sample.end - sample.start, sample.grid, sample.workgroup};
    for (std::size_t i = 0; i < std::size(figures); ++i) {
      last_->of_dispatch[i].push_back(figures[i] > 0 ? static_cast<double>(figures[i]) : no_value);
    }
  } else if (kernels_[dispatches[place].kernel] != sample.kernel) {
    return "this dispatch has another kernel in an earlier row: give each run its own file";
  }
  auto series = last_->series.find(sample.counter);
  if (series == last_->series.end()) {
    series = last_->series.emplace(sample.counter, std::vector<double>()).first;
  }
  std::vector<double>& values = series->second;
  if (values.size() <= place) values.resize(place + 1, no_value);
  if (!std::isnan(values[place])) {
    return "this dispatch has this counter in an earlier row too: give each run its own file";
  }
  values[place] = std::isfinite(sample.value) ? sample.value : no_value;
  return nullptr;
}

std::vector<Timeline> TimelineBuilder::finish() {
  if (progress_) progress_(path_, 0);
  std::vector<Timeline> timelines;
  for (auto& [key, open] : open_) {
    Timeline& timeline = timelines.emplace_back(std::move(open.timeline));
    timeline.path = path_;
    std::vector<Dispatch>& dispatches = timeline.dispatches;
    for (auto& [name, values] : open.series) {
      values.resize(dispatches.size(), no_value);
      timeline.series.push_back({name, 0, std::move(values)});
    }
    for (std::size_t i = 0; i < open.of_dispatch.size(); ++i) {
      std::vector<double>& values = open.of_dispatch[i];
      if (std::all_of(values.begin(), values.end(),
                      [](double value) { return std::isnan(value); })) {
        continue;
      }
      timeline.series.push_back({std::string(dispatch_values[i]), 0, std::move(values), true});
    }
    if (open.places.empty()) continue;
    std::sort(dispatches.begin(), dispatches.end(),
              [](const Dispatch& a, const Dispatch& b) { return a.id < b.id; });
    for (Series& series : timeline.series) {
      const std::vector<double> unsorted = series.values;
      for (std::size_t i = 0; i < dispatches.size(); ++i) {
        series.values[i] = unsorted[open.places.at(dispatches[i].id)];
      }
    }
  }
  return timelines;
}

}  // namespace countercheck
