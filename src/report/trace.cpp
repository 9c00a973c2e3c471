#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "report/json_parts.hpp"
#include "report/result_tables.hpp"
#include "support/json.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

constexpr std::uint64_t made_up_nanoseconds = 1000;

// Every recorded series, then the computed ones that are not just one of those under its own name.
std::vector<Column> tracks_of(const Timeline& timeline, const std::vector<Column>& computed) {
  std::vector<Column> tracks;
  std::set<std::string> names;
  const auto add = [&](const std::string& name, const std::string& mark, Recipe recipe) {
    std::string unique = name;
    while (!names.insert(unique).second) unique += mark;
    tracks.push_back({unique, std::move(recipe)});
  };
  for (std::uint32_t i = 0; i < timeline.series.size(); ++i) {
    if (timeline.series[i].is_of_dispatch) continue;
    add(timeline.series[i].name, fmt::format(" (pass {})", timeline.series[i].pass + 1),
        {{{NodeKind::Name, 0, i, 0}}});
  }
  for (const Column& column : computed) {
    const auto& steps = column.recipe.steps;
    if (steps.size() == 1 && steps[0].kind == NodeKind::Name &&
        timeline.series[steps[0].left].name == column.name) {
      continue;
    }
    add(column.name + (column.recipe.mixes_passes ? " (from different passes)" : ""), " (computed)",
        column.recipe);
  }
  return tracks;
}

class TraceWriter {
 public:
  TraceWriter(const Results& results, const Log& log, const Sink& sink)
      : results_(results), log_(log), events_(Json::object(), "traceEvents", sink) {
    for (const Timeline& timeline : results.timelines) {
      for (const Dispatch& dispatch : timeline.dispatches) {
        if (dispatch.start > 0) origin_ = std::min(origin_, dispatch.start);
      }
    }
  }

  void write(const Timeline& timeline, const std::vector<Column>& tracks) {
    const std::string title = fmt::format("GPU {}{}{}", timeline.agent,
                                          timeline.process.empty() ? "" : ", ", timeline.process);
    ++process_;
    events_.add(
        {{"ph", "M"}, {"name", "process_name"}, {"pid", process_}, {"args", {{"name", title}}}});
    const std::vector<Dispatch> timed = with_times(timeline);
    std::vector<std::size_t> order(timed.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return timed[a].start < timed[b].start; });
    std::vector<std::uint64_t> lanes;  // Kernels that overlap need a lane each.
    std::vector<bool> has_value(tracks.size());
    for (std::size_t k = 0; k < order.size(); ++k) {
      const Dispatch& dispatch = timed[order[k]];
      write_slice(dispatch, lanes);
      const bool then_idle = k + 1 == order.size() || timed[order[k + 1]].start > dispatch.end;
      for (std::size_t c = 0; c < tracks.size(); ++c) {
        const double value = value_of(tracks[c], timeline, order[k], scratch_);
        if (std::isnan(value)) continue;
        has_value[c] = true;
        write_value(tracks[c].name, dispatch.start, value);
        if (then_idle && dispatch.end > dispatch.start) {
          write_value(tracks[c].name, dispatch.end, 0);
        }
      }
    }
    for (std::size_t c = 0; c < tracks.size(); ++c) {
      if (!has_value[c]) {
        log_(LogLevel::Warn, fmt::format("{} has no value on {}, so it has no track",
                                         quote(tracks[c].name), truncated(title)));
      }
    }
  }

  void finish() { events_.finish(); }

 private:
  // From the start of the trace, since a reader's doubles would lose the nanoseconds of an uptime.
  std::vector<Dispatch> with_times(const Timeline& timeline) const {
    std::vector<Dispatch> all = timeline.dispatches;
    const bool timed =
        std::all_of(all.begin(), all.end(), [](const Dispatch& one) { return one.start > 0; });
    if (!timed) {
      log_(LogLevel::Warn, fmt::format("'{}' has no exact times, so its kernels are spaced evenly",
                                       printable(timeline.path)));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].start = timed ? all[i].start - origin_ : 2 * i * made_up_nanoseconds;
      all[i].end = timed ? all[i].end - origin_ : all[i].start + made_up_nanoseconds;
    }
    return all;
  }

  static double microseconds(std::uint64_t nanoseconds) {
    return static_cast<double>(nanoseconds) / 1000;
  }

  void write_slice(const Dispatch& dispatch, std::vector<std::uint64_t>& lanes) {
    constexpr std::uint64_t lanes_per_process = 100'000;
    auto lane = std::find_if(lanes.begin(), lanes.end(),
                             [&](std::uint64_t end) { return end <= dispatch.start; });
    if (lane == lanes.end()) lane = lanes.insert(lane, 0);
    *lane = dispatch.end;
    events_.add(
        {{"ph", "X"},
         {"name", results_.kernels[dispatch.kernel]},
         {"pid", process_},
         {"tid", process_ * lanes_per_process + static_cast<std::uint64_t>(lane - lanes.begin())},
         {"ts", microseconds(dispatch.start)},
         {"dur", microseconds(dispatch.end - dispatch.start)},
         {"args", {{"dispatch", dispatch.id}}}});
  }

  void write_value(const std::string& name, std::uint64_t time, double value) {
    events_.add({{"ph", "C"},
                 {"name", name},
                 {"pid", process_},
                 {"ts", microseconds(time)},
                 {"args", {{"value", json_number(value)}}}});
  }

  const Results& results_;
  const Log& log_;
  JsonArrayStream events_;
  std::uint64_t origin_ = UINT64_MAX;
  std::uint64_t process_ = 0;
  std::vector<double> scratch_;
};

}  // namespace

void write_trace(const Results& results, const Columns& columns, const Log& log, const Sink& sink) {
  TraceWriter writer(results, log, sink);
  for (std::size_t t = 0; t < columns.size(); ++t) {
    writer.write(results.timelines[t], tracks_of(results.timelines[t], columns[t]));
  }
  writer.finish();
}

}  // namespace countercheck
