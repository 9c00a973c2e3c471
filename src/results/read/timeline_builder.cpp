#include "results/read/timeline_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

constexpr const char* repeated_value =
    "this dispatch has this counter in an earlier row too: give each run its own file";

double known_or_none(std::uint64_t figure) {
  return figure > 0 ? static_cast<double>(figure) : no_value;
}

void set_at(std::vector<double>& values, std::size_t place, double value) {
  if (values.size() == place) return values.push_back(value);
  if (values.size() < place) values.resize(place + 1, no_value);
  values[place] = value;
}

// Every counter has a cell for every dispatch, so a small file could fill the memory. Groups of
// counters that take turns leave most cells empty too, but far fewer.
bool is_too_sparse(std::size_t cells, std::size_t values) {
  constexpr std::size_t few_cells = 1'000'000;
  constexpr std::size_t most_cells_per_value = 500;
  return cells > few_cells && cells > most_cells_per_value * values;
}

void add_dispatch_series(Timeline& timeline, std::string_view name, std::uint32_t pass,
                         std::vector<double> values) {
  if (std::all_of(values.begin(), values.end(), [](double value) { return std::isnan(value); })) {
    return;
  }
  values.resize(timeline.dispatches.size(), no_value);
  timeline.series.push_back({std::string(name), pass, std::move(values), true});
}

}  // namespace

void TimelineBuilder::open(const DispatchRow& row) {
  const bool is_timed = row.start > 0 && row.end >= row.start;
  start_ = is_timed ? row.start : 0;
  end_ = is_timed ? row.end : row.duration;
  if (current_ != nullptr && current_->timeline.process == row.process &&
      current_->timeline.agent == row.agent && current_->timeline.label == row.label) {
    return;
  }
  current_ = &open_[{std::string(row.process), std::string(row.agent), std::string(row.label)}];
  current_->timeline.label = row.label;
  current_->timeline.process = row.process;
  current_->timeline.agent = row.agent;
}

// The number of dispatches so far, if it is a new one.
std::size_t TimelineBuilder::place_of(std::uint64_t id) {
  const std::vector<Dispatch>& all = current_->timeline.dispatches;
  if (!all.empty() && all.back().id == id) return all.size() - 1;
  if (current_->places.empty()) {
    if (all.empty() || all.back().id < id) return all.size();
    for (std::uint32_t i = 0; i < all.size(); ++i) current_->places.emplace(all[i].id, i);
  }
  return current_->places.try_emplace(id, all.size()).first->second;
}

void TimelineBuilder::add_dispatch(const DispatchRow& row) {
  place_ = current_->timeline.dispatches.size();
  current_->timeline.dispatches.push_back(
      {row.id, start_, end_, row.grid, reading_.kernels.id_of(row.kernel)});
  current_->workgroups.push_back(known_or_none(row.workgroup));
  set_resources(row.resources);
  if (!current_->series.empty()) return;
  if (place_ % rows_per_update == rows_per_update - 1) show_progress(place_);
}

void TimelineBuilder::set_resources(const Resources& resources) {
  Resources& own = current_->timeline.dispatches[place_].resources = resources;
  const double threads = current_->workgroups[place_];
  if (threads > 0) {
    own.workgroup = resource_figure(static_cast<std::uint64_t>(std::min(threads, 0x1p32)));
  }
}

void TimelineBuilder::show_progress(std::size_t rows) const {
  if (reading_.progress) reading_.progress(path_, std::max<std::size_t>(rows, 1));
}

const char* TimelineBuilder::go_to(const DispatchRow& row) {
  const Open* before = current_;
  const std::size_t place_before = place_;
  open(row);
  const std::vector<Dispatch>& dispatches = current_->timeline.dispatches;
  place_ = place_of(row.id);
  is_new_ = place_ == dispatches.size();
  if (current_ != before || place_ != place_before) {
    require_sound_replay();
    is_first_visit_ = is_new_;
  }
  if (is_new_) {
    add_dispatch(row);
  } else if (reading_.kernels[dispatches[place_].kernel] != row.kernel) {
    return "this dispatch has another kernel in an earlier row: give each run its own file";
  }
  return nullptr;
}

void TimelineBuilder::append(const DispatchRow& row) {
  open(row);
  is_new_ = true;
  add_dispatch(row);
}

Series& TimelineBuilder::series_for(std::string_view counter) {
  Open& open = *current_;
  if (const auto known = open.series.find(counter); known != open.series.end()) {
    return known->second;
  }
  Series series{std::string(counter), 0, {}};
  if (start_ != open.timeline.dispatches[place_].start && start_ > 0) {
    series.pass = open.later_passes.try_emplace(start_, open.later_passes.size() + 1).first->second;
    open.later_durations.resize(open.later_passes.size());
  }
  return open.series.emplace(counter, std::move(series)).first->second;
}

bool TimelineBuilder::has_value(const Series& series) const {
  return place_ < series.values.size() && !std::isnan(series.values[place_]);
}

// Kernel replay records a dispatch once for each group of counters, and a counter may be in all of
// them. Its first value counts, as with passes. Rows for each instance, or two runs, look
// otherwise.
const char* TimelineBuilder::pass_over_repeat(const Series& series) {
  if (!is_first_visit_ || (&series == last_series_ && start_ == last_start_)) return repeated_value;
  repeated_.insert(&series);
  last_series_ = &series;
  last_start_ = start_;
  return nullptr;
}

void TimelineBuilder::require_sound_replay() {
  if (!repeated_.empty() && repeated_.size() == counters_) {
    throw Error(
        fmt::format("in '{}', a dispatch has all of its counters twice: give each run its own file",
                    printable(path_)));
  }
  repeated_.clear();
  counters_ = 0;
}

void TimelineBuilder::store(Series& series, double sum) {
  last_series_ = &series;
  last_start_ = start_;
  ++counters_;
  ++values_;
  if (is_too_sparse(current_->series.size() * current_->timeline.dispatches.size(), values_)) {
    throw Error(fmt::format(
        "in '{}', thousands of counters each have a value in only a few dispatches: are its "
        "columns mixed up?",
        printable(path_)));
  }
  if (values_ % rows_per_update == 0) show_progress(values_);
  set_at(series.values, place_, std::isfinite(sum) ? sum : no_value);
  if (series.pass > 0) {
    set_at(current_->later_durations[series.pass - 1], place_, known_or_none(end_ - start_));
  }
}

const char* TimelineBuilder::add_sum(std::string_view counter, double value) {
  Series& series = series_for(counter);
  if (has_value(series)) return pass_over_repeat(series);
  store(series, value);
  return nullptr;
}

// A dispatch with fewer instances than another has lost some, so not even its sum is known.
const char* TimelineBuilder::add_instances(std::string_view counter,
                                           const std::vector<double>& values) {
  Series& series = series_for(counter);
  if (has_value(series)) return pass_over_repeat(series);
  if (values.size() < series.width) return nullptr;
  if (values.size() > series.width) {
    series.width = static_cast<std::uint32_t>(values.size());
    series.values.clear();
    series.instances.clear();
  }
  const std::size_t first = place_ * series.width;
  if (series.instances.size() <= first) series.instances.resize(first + series.width);
  std::copy(values.begin(), values.end(), &series.instances[first]);
  store(series, std::accumulate(values.begin(), values.end(), 0.0));
  return nullptr;
}

Timeline TimelineBuilder::close(Open& open) const {
  Timeline timeline = std::move(open.timeline);
  timeline.path = path_;
  const std::vector<Dispatch>& dispatches = timeline.dispatches;
  for (auto& [name, series] : open.series) {
    series.values.resize(dispatches.size(), no_value);
    series.instances.resize(dispatches.size() * series.width);
    timeline.series.push_back(std::move(series));
  }
  std::vector<double> durations(dispatches.size());
  std::vector<double> grids(dispatches.size());
  for (std::size_t i = 0; i < dispatches.size(); ++i) {
    durations[i] = known_or_none(dispatches[i].end - dispatches[i].start);
    grids[i] = known_or_none(dispatches[i].grid);
  }
  const auto untimed = std::count_if(dispatches.begin(), dispatches.end(),
                                     [](const Dispatch& one) { return one.end == 0; });
  if (untimed > 0 && static_cast<std::size_t>(untimed) < dispatches.size()) {
    reading_.log(
        LogLevel::Warn,
        fmt::format(
            "in '{}', {} of {} dispatches have no usable start and end, so their time is left out",
            printable(path_), untimed, dispatches.size()));
  }
  add_dispatch_series(timeline, duration_name, 0, std::move(durations));
  add_dispatch_series(timeline, "grid_size", 0, std::move(grids));
  add_dispatch_series(timeline, "workgroup_size", 0, std::move(open.workgroups));
  for (std::uint32_t i = 0; i < open.later_durations.size(); ++i) {
    add_dispatch_series(timeline, own_duration_name, i + 1, std::move(open.later_durations[i]));
  }
  // A trace is in the order in which the dispatches ended.
  if (open.places.empty() && !open.series.empty()) return timeline;

  std::vector<std::uint32_t> order(dispatches.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(),
                   [&](auto a, auto b) { return dispatches[a].id < dispatches[b].id; });
  keep_dispatches(timeline, order);
  return timeline;
}

std::vector<Timeline> TimelineBuilder::finish() {
  require_sound_replay();
  if (reading_.progress) reading_.progress(path_, 0);
  std::vector<Timeline> timelines;
  timelines.reserve(open_.size());
  for (auto& [key, open] : open_) timelines.push_back(close(open));
  return timelines;
}

}  // namespace countercheck
