#include "results/compute/summary.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/catalog/peaks.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "results/compute/like_dispatches.hpp"

namespace countercheck {
namespace {

/// The dispatches whose recipes for one column are alike.
struct PoolsOfRecipe {
  const Recipe* recipe;
  std::vector<Pool> by_kernel;
  std::vector<Pool> from_means{};  ///< For kernels of which no dispatch has all inputs.
};

PooledValue value_of_kernel(const PoolsOfRecipe& pools, std::size_t kernel) {
  if (kernel >= pools.by_kernel.size()) return {};
  if (pools.by_kernel[kernel].dispatches > 0) {
    return value_of_pool(*pools.recipe, pools.by_kernel[kernel]);
  }
  if (kernel >= pools.from_means.size()) return {};
  PooledValue value = value_of_pool(*pools.recipe, pools.from_means[kernel]);
  value.has_mean_input = true;
  return value.pooling == Pooling::Total ? PooledValue{} : value;  // No total is made up.
}

PooledValue value_of_kernel(const std::vector<PoolsOfRecipe>& column, std::size_t kernel) {
  PooledValue value;
  for (const PoolsOfRecipe& pools : column) value = merged(value, value_of_kernel(pools, kernel));
  return value;
}

class Summariser {
 public:
  explicit Summariser(const KernelNames& names) : names_(names) {}

  void add(const Timeline& timeline, const std::vector<Column>& columns,
           const std::vector<Column>& evidence, const SharedDoubts& doubts) {
    summary_.release = timeline.release;
    summary_.run = timeline.run;
    if (!timeline.possible_gpus.empty() && !timeline.possible_gpus.front().architecture.empty()) {
      summary_.gpu = timeline.possible_gpus.front();
    }
    summary_.has_several_gpus = !processes_.empty();
    processes_.insert(timeline.process);
    const std::vector<std::uint32_t> kernels = add_dispatches(timeline);
    const LikeDispatches like = like_dispatches(timeline);
    for (const Column& column : columns) {
      const auto [place, is_new] = column_places_.try_emplace(column.legend.name, pools_.size());
      if (is_new) {
        summary_.columns.push_back(column.legend);
        pools_.emplace_back();
      }
      add_column(pools_[place->second], timeline, column, kernels, like);
    }
    for (const Column& column : evidence) {
      add_column(pools_of_clues_[place_of_clue(column.legend.name)], timeline, column, kernels,
                 like);
    }
    add_times_of_passes(timeline, kernels);
    if (!doubts.empty()) add_doubts(timeline, doubts);
    std::set<std::string_view> mapped;  // A counter may be in several passes.
    for (const Series& series : timeline.series) {
      if (series.is_of_dispatch) continue;
      summary_.passes = std::max<std::size_t>(summary_.passes, series.pass + 1);
      if (series.shape && series.width > 1 && mapped.insert(series.name).second) {
        add_instances(series, *series.shape, kernels);
      }
    }
  }

  RunSummary finish() {
    summary_.processes = processes_.size();
    for (std::size_t k = 0; k < summary_.kernels.size(); ++k) {
      KernelSummary& kernel = summary_.kernels[k];
      for (const std::vector<PoolsOfRecipe>& column : pools_) {
        kernel.figures.values.push_back(value_of_kernel(column, k));
      }
      for (std::size_t i = 0; i < clue_metrics.size(); ++i) {
        kernel.figures.clues.values[i] = value_of_kernel(pools_of_clues_[i], k);
      }
      kernel.figures.calls = calls_[k].finish();
      kernel.slowest_over_fastest_pass = slowest_over_fastest_pass(k);
    }
    std::stable_sort(summary_.kernels.begin(), summary_.kernels.end(),
                     [](const KernelSummary& a, const KernelSummary& b) {
                       return a.figures.duration_ns > b.figures.duration_ns;
                     });
    return std::move(summary_);
  }

 private:
  // Returns the place of each one's kernel.
  std::vector<std::uint32_t> add_dispatches(const Timeline& timeline) {
    std::vector<std::uint32_t> places;
    places.reserve(timeline.dispatches.size());
    for (const Dispatch& dispatch : timeline.dispatches) {
      const auto [place, is_new] =
          kernel_places_.try_emplace(dispatch.kernel, summary_.kernels.size());
      if (is_new) {
        summary_.kernels.push_back({names_[dispatch.kernel], {}});
        calls_.emplace_back();
      }
      calls_[place->second].add(dispatch, timeline);
      KernelFigures& figures = summary_.kernels[place->second].figures;
      ++figures.dispatches;
      figures.duration_ns += dispatch.end - dispatch.start;
      if (dispatch.end == 0) ++figures.untimed;
      places.push_back(place->second);
    }
    return places;
  }

  // Of a doubt that several processes have, a kernel keeps the first.
  void add_doubts(const Timeline& timeline, const SharedDoubts& doubts) {
    std::set<std::uint32_t> ids;
    for (const Dispatch& dispatch : timeline.dispatches) ids.insert(dispatch.kernel);
    for (const auto& doubt : doubts) {
      const auto is_alike = [&](const auto& other) {
        return other->finding.cause == doubt->finding.cause;
      };
      for (const std::uint32_t id : doubt->kernels.empty() ? ids : doubt->kernels) {
        SharedDoubts& own = summary_.kernels[kernel_places_.at(id)].figures.doubts;
        if (std::none_of(own.begin(), own.end(), is_alike)) own.push_back(doubt);
      }
    }
  }

  // Of the passes with counters: a trace's times are meant to be shorter.
  void add_times_of_passes(const Timeline& timeline, const std::vector<std::uint32_t>& kernels) {
    std::set<std::uint32_t> passes;
    for (const Series& series : timeline.series) {
      if (!series.is_of_dispatch) passes.insert(series.pass);
    }
    for (const Series& series : timeline.series) {
      if (passes.size() < 2 || !series.is_of_dispatch || passes.count(series.pass) == 0 ||
          !is_one_of(series.name, {duration_name, own_duration_name})) {
        continue;
      }
      std::vector<double>& times = times_by_pass_[series.pass];
      times.resize(summary_.kernels.size());
      for (std::size_t i = 0; i < kernels.size(); ++i) {
        times[kernels[i]] += std::isnan(series.values[i]) ? 0 : series.values[i];
      }
    }
  }

  double slowest_over_fastest_pass(std::size_t kernel) const {
    std::set<double> times;
    for (const auto& [pass, by_kernel] : times_by_pass_) {
      if (kernel < by_kernel.size() && by_kernel[kernel] > 0) times.insert(by_kernel[kernel]);
    }
    return times.empty() ? 1 : *times.rbegin() / *times.begin();
  }

  void add_column(std::vector<PoolsOfRecipe>& known, const Timeline& timeline, const Column& column,
                  const std::vector<std::uint32_t>& kernels, const LikeDispatches& like) {
    const Recipe& recipe = column.from_inputs ? *column.from_inputs : column.recipe;
    auto own = std::find_if(known.begin(), known.end(), [&](const PoolsOfRecipe& one) {
      return pool_alike(*one.recipe, recipe);
    });
    if (own == known.end()) own = known.insert(own, {&recipe, {}});
    own->by_kernel.resize(summary_.kernels.size());
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      if (compute_steps(recipe, timeline.series, i, steps_)) {
        add_to_pool(own->by_kernel[kernels[i]], recipe, steps_);
      }
    }
    for (std::size_t i = 0; i < like.groups.size(); ++i) {
      const auto [first, count] = like.groups[i];
      if (own->by_kernel[kernels[first]].dispatches > 0 ||
          !compute_steps(recipe, like.means, i, steps_)) {
        continue;
      }
      own->from_means.resize(summary_.kernels.size());
      for (std::size_t n = 0; n < count; ++n) {
        add_to_pool(own->from_means[kernels[first]], recipe, steps_);
      }
    }
  }

  void add_instances(const Series& series, const Shape& shape,
                     const std::vector<std::uint32_t>& kernels) {
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      if (std::isnan(series.values[i])) continue;
      auto& [own_shape, totals] = summary_.kernels[kernels[i]].instances[series.name];
      own_shape = shape;
      totals.resize(series.width);
      std::transform(totals.begin(), totals.end(), instances_of(series, i), totals.begin(),
                     std::plus<>());
    }
  }

  const KernelNames& names_;
  RunSummary summary_;
  std::set<std::string_view> processes_;
  std::unordered_map<std::uint32_t, std::uint32_t> kernel_places_;
  std::map<std::string_view, std::size_t> column_places_;
  std::vector<std::vector<PoolsOfRecipe>> pools_;  // By column.
  std::array<std::vector<PoolsOfRecipe>, clue_metrics.size()> pools_of_clues_;
  std::vector<CallCollector> calls_;                            // By kernel.
  std::map<std::uint32_t, std::vector<double>> times_by_pass_;  // Each by kernel.
  std::vector<double> steps_;
};

double sort_value(const KernelSummary& kernel, std::string_view key,
                  std::optional<std::size_t> column) {
  const KernelFigures& figures = kernel.figures;
  if (column) {
    return figures.values[*column].dispatches > 0 ? figures.values[*column].value : -HUGE_VAL;
  }
  // A share that is not known is NaN, and comes last.
  if (key == "memory") return std::fmax(kernel.verdict.memory, -HUGE_VAL);
  if (key == "vector") return std::fmax(kernel.verdict.vector, -HUGE_VAL);
  if (key == "matrix") return std::fmax(kernel.verdict.matrix, -HUGE_VAL);
  return static_cast<double>(key == "calls" ? figures.dispatches : figures.duration_ns);
}

}  // namespace

std::vector<RunSummary> summarise(const Results& results, const FoundColumns& columns) {
  std::vector<std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, Summariser>> by_run(
      results.runs.size());
  for (std::size_t t = 0; t < columns.shown.size(); ++t) {
    const Timeline& timeline = results.timelines[t];
    const Gpu gpu = timeline.possible_gpus.empty() ? Gpu{} : timeline.possible_gpus.front();
    const Topology topology = gpu.topology.value_or(Topology{});
    by_run[timeline.run]
        .try_emplace({gpu.architecture, topology.xccs, topology.compute_units}, results.kernels)
        .first->second.add(timeline, *columns.shown[t], *columns.evidence[t], columns.doubts[t]);
  }
  std::vector<RunSummary> summaries;
  for (std::size_t run = 0; run < by_run.size(); ++run) {
    if (by_run[run].empty()) by_run[run].try_emplace({}, results.kernels);
    for (auto& [kind, summariser] : by_run[run]) {
      RunSummary& summary = summaries.emplace_back(summariser.finish());
      summary.run = run;
      summary.name = results.runs[run].name;
      summary.runs = results.runs.size();
      summary.trace = results.runs[run].trace;
      if (by_run[run].size() > 1 && summary.gpu) {
        summary.name += " on " + name_for_people(*summary.gpu);
      }
    }
  }
  return summaries;
}

std::optional<std::size_t> find_column(const RunSummary& run, std::string_view name) {
  for (std::size_t i = 0; i < run.columns.size(); ++i) {
    if (run.columns[i].name == name) return i;
  }
  return std::nullopt;
}

void sort_kernels(std::vector<RunSummary>& runs, const std::string& key) {
  std::vector<std::string_view> keys{"time", "calls", "name", "memory", "vector", "matrix"};
  for (RunSummary& run : runs) {
    for (const Legend& column : run.columns) keys.push_back(column.name);
    const auto column = find_column(run, key);
    std::stable_sort(run.kernels.begin(), run.kernels.end(),
                     [&](const KernelSummary& a, const KernelSummary& b) {
                       if (key == "name" && !column) return a.name < b.name;
                       return sort_value(a, key, column) > sort_value(b, key, column);
                     });
  }
  if (std::find(keys.begin(), keys.end(), key) != keys.end()) return;
  const std::string_view guess = nearest(key, keys);
  throw Error(fmt::format(
      "cannot sort by {}: {}", quote(key),
      guess.empty() ? "--sort takes time, calls, name, memory, vector, matrix, or a counter"
                    : did_you_mean(guess)));
}

SampleTotals totals_of(const SampledSeries& series) {
  if (series.kind == SampleKind::RunningTotal) return {series.points.back().value};
  double sum = 0;
  double highest = -HUGE_VAL;
  for (const auto [time, value] : series.points) {
    sum += value;
    highest = std::max(highest, value);
  }
  if (series.kind == SampleKind::Count) return {sum};
  return {no_value, sum / static_cast<double>(series.points.size()), highest};
}

KernelFigures total_of(const RunSummary& run) {
  KernelFigures total;
  for (const KernelSummary& kernel : run.kernels) {
    total.dispatches += kernel.figures.dispatches;
    total.duration_ns += kernel.figures.duration_ns;
    total.untimed += kernel.figures.untimed;
  }
  return total;
}

}  // namespace countercheck
