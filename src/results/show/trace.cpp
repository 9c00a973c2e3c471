#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/format.hpp"
#include "base/json.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "check/output/json_parts.hpp"
#include "results/show/figures.hpp"
#include "results/show/json_stream.hpp"
#include "results/show/result_tables.hpp"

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
    tracks.push_back({{unique}, std::move(recipe)});
  };
  for (std::uint32_t i = 0; i < timeline.series.size(); ++i) {
    if (timeline.series[i].is_of_dispatch) continue;
    add(timeline.series[i].name, fmt::format(" (pass {})", timeline.series[i].pass + 1),
        {{{NodeKind::Name, 0, i, 0}}});
  }
  for (const Column& column : computed) {
    const auto& steps = column.recipe.steps;
    if (steps.size() == 1 && steps[0].kind == NodeKind::Name &&
        timeline.series[steps[0].left].name == column.legend.name) {
      continue;
    }
    add(column.legend.name + (column.recipe.mixes_passes ? " (from different passes)" : ""),
        " (computed)", column.recipe);
  }
  return tracks;
}

// Each run's times count from its own start. So runs line up, and a reader's doubles keep the
// nanoseconds that they would lose of an uptime.
std::vector<std::uint64_t> origins_of(const Results& results) {
  std::vector<std::uint64_t> origins;
  origins.reserve(results.runs.size());
  for (const Run& run : results.runs) origins.push_back(stretch_of(run.activity).start);
  for (const Timeline& timeline : results.timelines) {
    origins[timeline.run] = std::min(origins[timeline.run], stretch_of(timeline).start);
  }
  return origins;
}

class TraceWriter {
 public:
  TraceWriter(const Results& results, const Log& log, const Sink& sink)
      : results_(results),
        log_(log),
        events_(Json::object(), "traceEvents", sink),
        origins_(origins_of(results)) {}

  void write_activity(std::size_t run) {
    const Activity& activity = results_.runs[run].activity;
    for (const SampledSeries& series : activity.sampled) {
      enter(run, series.process, series.agent);
      for (const auto [time, value] : series.points) {
        write_value(series.name, time - origin_, value);
      }
    }
    for (const auto& [process, calls] : activity.calls) {
      enter(run, process, "");
      for (const RcclCall& call : calls) {
        events_.add({{"ph", "X"},
                     {"cat", "rccl"},
                     {"name", call.name},
                     {"pid", process_},
                     {"tid", call.thread},
                     {"ts", microseconds(call.start - origin_)},
                     {"dur", microseconds(call.end - call.start)}});
      }
    }
    if (const auto remark = remark_on_sizes(activity); !remark.empty()) {
      log_(LogLevel::Warn, std::string(remark));
    }
  }

  void write(const Timeline& timeline, const std::vector<Column>& tracks) {
    const std::string title =
        enter(timeline.run, timeline.process, timeline.agent.empty() ? "GPU" : timeline.agent);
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
        const double value = value_of(tracks[c].recipe, timeline.series, order[k], scratch_);
        if (std::isnan(value)) continue;
        has_value[c] = true;
        write_value(tracks[c].legend.name, dispatch.start, value);
        if (then_idle && dispatch.end > dispatch.start) {
          write_value(tracks[c].legend.name, dispatch.end, 0);
        }
      }
    }
    for (std::size_t c = 0; c < tracks.size(); ++c) {
      if (!has_value[c]) {
        log_(LogLevel::Warn, fmt::format("{} has no value on {}, so it has no track",
                                         quote(tracks[c].legend.name), truncated(title)));
      }
    }
  }

  void finish() { events_.finish(); }

 private:
  // Each GPU of a process is a process of the trace, and so is its host. Returns the title.
  std::string enter(std::size_t run, const std::string& process, const std::string& agent) {
    std::string title = agent.empty() ? "Host" : starts_with(agent, "GPU") ? agent : "GPU " + agent;
    if (!process.empty()) title += ", " + process;
    if (results_.runs.size() > 1) title += ", run " + results_.runs[run].name;
    const auto [known, is_new] = processes_.try_emplace(title, processes_.size() + 1);
    process_ = known->second;
    origin_ = origins_[run];
    if (is_new) {
      events_.add(
          {{"ph", "M"}, {"name", "process_name"}, {"pid", process_}, {"args", {{"name", title}}}});
    }
    return title;
  }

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
    constexpr std::uint64_t above_real_threads = 1U << 22U;
    auto lane = std::find_if(lanes.begin(), lanes.end(),
                             [&](std::uint64_t end) { return end <= dispatch.start; });
    if (lane == lanes.end()) lane = lanes.insert(lane, 0);
    *lane = dispatch.end;
    events_.add({{"ph", "X"},
                 {"name", results_.kernels[dispatch.kernel]},
                 {"pid", process_},
                 {"tid", above_real_threads + process_ * lanes_per_process +
                             static_cast<std::uint64_t>(lane - lanes.begin())},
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
  std::vector<std::uint64_t> origins_;
  std::map<std::string, std::uint64_t> processes_;
  std::uint64_t origin_ = 0;
  std::uint64_t process_ = 0;
  std::vector<double> scratch_;
};

}  // namespace

void write_trace(const Results& results, const Columns& columns, const Log& log, const Sink& sink) {
  TraceWriter writer(results, log, sink);
  for (std::size_t t = 0; t < columns.size(); ++t) {
    writer.write(results.timelines[t], tracks_of(results.timelines[t], *columns[t]));
  }
  for (std::size_t run = 0; run < results.runs.size(); ++run) writer.write_activity(run);
  writer.finish();
}

}  // namespace countercheck
