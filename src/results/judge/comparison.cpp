#include "results/judge/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/peaks.hpp"
#include "model/catalog/thresholds.hpp"

namespace countercheck {
namespace {

/// The time of some calls on one side, and how far their spread leaves it in doubt.
struct Estimate {
  double time = 0;
  double doubt = 0;
};

void add_calls(Estimate& sum, const CallTimes& times, std::size_t calls) {
  // Up to ten calls, the middle halves of the two sides must not overlap. More calls place the
  // median better, as in a notched box plot, but never so well that whole runs cannot differ.
  const double share = std::clamp(1.58 / std::sqrt(static_cast<double>(times.count)), 0.125, 0.5);
  const auto weight = static_cast<double>(calls);
  sum.time += weight * static_cast<double>(times.median);
  sum.doubt += weight * share * static_cast<double>(times.upper_quartile - times.lower_quartile);
}

// The share of a side's time that is in calls with a grid that the other side has too.
double share_with_like_grids(const Calls& own, const Calls& other) {
  double time = 0;
  for (const auto& [grid, times] : own.by_grid) {
    if (other.by_grid.count(grid) > 0) time += static_cast<double>(times.total);
  }
  return time / static_cast<double>(own.times.total);
}

std::string describe_grids(const Calls& calls) {
  const std::string least = figure_text(static_cast<double>(calls.by_grid.begin()->first));
  return calls.by_grid.size() == 1
             ? least
             : least + " to " + figure_text(static_cast<double>(calls.by_grid.rbegin()->first));
}

// Empty if a side does not know its grids.
std::string remark_on_grids(const Calls& now, const Calls& before) {
  if (now.by_grid.count(0) > 0 || before.by_grid.count(0) > 0) return {};
  const std::string grids = describe_grids(now);
  const std::string old_grids = describe_grids(before);
  return grids == old_grids
             ? "Its calls have other grids, so they may not do the same work."
             : fmt::format(
                   "Its grid has {} threads, and had {}, so the calls may not do the same work.",
                   grids, old_grids);
}

// A median hides a slow rank, or a few slow calls. Empty if the mean tells the same.
std::string remark_on_mean(const CallTimes& now, const CallTimes& before, double percent) {
  const auto mean = [](const CallTimes& times) {
    return static_cast<double>(times.total) / static_cast<double>(times.count);
  };
  const double of_mean = 100 * (mean(now) / mean(before) - 1);
  const double beside_median = 100 * ((100 + of_mean) / (100 + percent) - 1);
  if (std::min(std::abs(of_mean), std::abs(beside_median)) <
      value_of(Threshold::NotableTimePercent)) {
    return {};
  }
  return fmt::format(
      "The mean of its calls changed by {:+.0f}%, so some calls or ranks differ from the rest.",
      of_mean);
}

std::optional<CallComparison> compare_calls(const KernelFigures& figures,
                                            const KernelFigures& old_figures) {
  const Calls& now = figures.calls;
  const Calls& before = old_figures.calls;
  if (now.times.count == 0 || before.times.count == 0) return std::nullopt;
  const bool has_like_grids =
      100 * std::min(share_with_like_grids(now, before), share_with_like_grids(before, now)) >=
      100 - value_of(Threshold::NotableTimePercent);
  Estimate own;
  Estimate other;
  if (has_like_grids) {
    // Both sides get the same number of each size of call, so the large ones weigh by their time.
    for (const auto& [grid, times] : now.by_grid) {
      const auto like = before.by_grid.find(grid);
      if (like == before.by_grid.end()) continue;
      add_calls(own, times, times.count + like->second.count);
      add_calls(other, like->second, times.count + like->second.count);
    }
  } else {
    add_calls(own, now.times, 1);
    add_calls(other, before.times, 1);
  }
  CallComparison comparison{100 * (own.time / other.time - 1), Direction::Same, {}};
  const auto remark = [&](std::string text) {
    if (!text.empty()) comparison.remarks.push_back(std::move(text));
  };
  const bool has_few = static_cast<double>(std::min(now.times.count, before.times.count)) <
                       value_of(Threshold::FewCalls);
  const double least =
      value_of(has_few ? Threshold::LeastChangeOfFewPercent : Threshold::LeastChangePercent);
  if (std::abs(comparison.percent) >
      std::max(least, 100 * (own.doubt + other.doubt) / other.time)) {
    comparison.direction = comparison.percent < 0 ? Direction::Faster : Direction::Slower;
  } else if (std::abs(comparison.percent) >= value_of(Threshold::NotableTimePercent)) {
    remark("Its calls vary too much to tell whether that change is real; more calls would.");
  }
  if (figures.dispatches != old_figures.dispatches) {
    remark(fmt::format("It ran {}, and {} in the baseline.", pluralize(figures.dispatches, "time"),
                       old_figures.dispatches));
  }
  if (!has_like_grids) {
    remark(remark_on_grids(now, before));
  } else if (now.by_grid.size() > 1) {
    remark(fmt::format("It has {} grids; each call is compared with those of its own grid.",
                       now.by_grid.size()));
  }
  remark(remark_on_mean(now.times, before.times, comparison.percent));
  if (has_few) remark("It has too few calls to show how much they vary.");
  return comparison;
}

Baseline baseline_of(const RunSummary& run, const RunSummary& before) {
  Baseline baseline{before.name, total_of(before).duration_ns};
  if (run.gpu && before.gpu && name_for_people(*run.gpu) != name_for_people(*before.gpu)) {
    baseline.remarks.push_back(
        fmt::format("The baseline is from another GPU, {}.", name_for_people(*before.gpu)));
  }
  const auto was_slowed = [](const RunSummary& side) {
    return side.passes > 0 && side.trace.empty();
  };
  if (was_slowed(run) != was_slowed(before)) {
    baseline.remarks.push_back(
        fmt::format("Only {} was timed while counters were collected, which slows kernels down.",
                    was_slowed(run) ? "this run" : "the baseline"));
  }
  return baseline;
}

// A short kernel's time jitters by a large share, and changes nothing.
bool is_trifle(const KernelSummary& kernel, double percent, std::uint64_t total) {
  const CallTimes& times = kernel.figures.calls.times;
  const double growth_ns = static_cast<double>(times.median) * percent / (100 + percent);
  return growth_ns < 1000 && 100 * times.total < total;
}

void add_on_uncompared(const RunSummary& run, Diagnostics& findings) {
  const auto total = static_cast<double>(total_of(run).duration_ns);
  double uncompared = 0;
  std::vector<std::string> names;
  for (const KernelSummary& kernel : run.kernels) {
    if (kernel.comparison) continue;
    uncompared += static_cast<double>(kernel.figures.duration_ns);
    names.push_back(quote(kernel.name));
  }
  const double percent = total > 0 ? 100 * uncompared / total : 100;
  const double notable = value_of(Threshold::NotableTimePercent);
  if (percent < notable) return;
  Diagnostic& finding = add(
      findings, Rule::SlowerKernel, {},
      total > 0
          ? fmt::format("{:.0f}% of the time is in kernels that have no time in the baseline: {}",
                        percent, in_prose(names, 3))
          : "the results have no times, so nothing could be compared",
      total > 0 ? "pair a renamed kernel with --rename OLD=NEW" : "");
  finding.cause = run.name;
  if (percent <= 100 - notable) finding.severity = Severity::Warning;
}

// The kernel of that name, or else the only one that has it in its name. Null if there is none.
const KernelSummary* find_kernel(const RunSummary& run, std::string_view part) {
  std::vector<const KernelSummary*> found;
  for (const KernelSummary& kernel : run.kernels) {
    if (kernel.name == part) return &kernel;
    if (contains(kernel.name, part)) found.push_back(&kernel);
  }
  if (found.size() > 1) {
    throw Error(fmt::format(
        "--rename: {} is in the names of {} kernels, such as {} and {}; give more of the name",
        quote(part), found.size(), quote(found[0]->name), quote(found[1]->name)));
  }
  return found.empty() ? nullptr : found.front();
}

}  // namespace

std::vector<std::string> compare_with(RunSummary& run, const RunSummary& baseline,
                                      const std::vector<std::string>& renames) {
  run.baseline = baseline_of(run, baseline);
  std::map<std::string_view, std::optional<std::size_t>> columns;
  for (std::size_t i = 0; i < baseline.columns.size(); ++i) columns[baseline.columns[i].name] = i;
  const auto figures_of = [&](const KernelSummary& before) {
    KernelFigures figures = before.figures;
    figures.values.clear();
    for (const Legend& legend : run.columns) {
      const std::optional<std::size_t>& column = columns[legend.name];
      figures.values.push_back(column ? before.figures.values[*column] : PooledValue{});
    }
    return figures;
  };
  std::map<std::string_view, const KernelSummary*> partners;  // By the name of now.
  for (const KernelSummary& before : baseline.kernels) partners[before.name] = &before;
  std::vector<std::string> used;
  for (const std::string& rename : renames) {
    const auto sign = rename.find('=');
    const KernelSummary* before = find_kernel(baseline, std::string_view(rename).substr(0, sign));
    const KernelSummary* now = find_kernel(run, std::string_view(rename).substr(sign + 1));
    if (before == nullptr || now == nullptr) continue;
    partners[now->name] = before;
    used.push_back(rename);
  }
  std::set<const KernelSummary*> paired;
  for (KernelSummary& kernel : run.kernels) {
    const auto partner = partners.find(kernel.name);
    if (partner == partners.end()) continue;
    const KernelSummary& before = *partner->second;
    paired.insert(&before);
    kernel.baseline = figures_of(before);
    kernel.comparison = compare_calls(kernel.figures, before.figures);
    if (kernel.comparison && before.name != kernel.name) {
      kernel.comparison->remarks.push_back(
          fmt::format("In the baseline it is {}.", quote(before.name)));
    }
  }
  for (const KernelSummary& before : baseline.kernels) {
    if (paired.count(&before) == 0) {
      run.only_in_baseline.push_back({before.name, figures_of(before)});
    }
  }
  return used;
}

Diagnostics find_slower_kernels(const std::vector<RunSummary>& runs, double percent) {
  Diagnostics findings;
  for (const RunSummary& run : runs) {
    add_on_uncompared(run, findings);
    const std::uint64_t total = total_of(run).duration_ns;
    for (const KernelSummary& kernel : run.kernels) {
      const std::optional<CallComparison>& change = kernel.comparison;
      if (!change || change->direction != Direction::Slower || change->percent <= percent ||
          is_trifle(kernel, change->percent, total)) {
        continue;
      }
      Diagnostic& finding = add(
          findings, Rule::SlowerKernel, {},
          fmt::format("a call of {} takes {}% longer than in the baseline, and {:g}% are allowed",
                      quote(kernel.name), figure_text(change->percent), percent));
      finding.notes = change->remarks;
      if (kernel.figures.calls.by_grid.size() == 1) {
        finding.notes.insert(finding.notes.begin(),
                             fmt::format("Its median call takes {}, and took {}.",
                                         short_duration(kernel.figures.calls.times.median),
                                         short_duration(kernel.baseline->calls.times.median)));
      }
      finding.cause = run.name + kernel.name;
    }
  }
  return findings;
}

}  // namespace countercheck
