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

// With the same grids in other proportions, the median call is another one too.
bool have_like_grids(const KernelFigures& a, const KernelFigures& b) {
  const auto& own = a.calls.grids;
  const auto& other = b.calls.grids;
  const auto is_as_usual = [&](const auto& x, const auto& y) {
    constexpr double most_shift = 0.1;
    const auto share = [](std::size_t calls, const KernelFigures& of) {
      return static_cast<double>(calls) / static_cast<double>(of.dispatches);
    };
    return x.first == y.first && std::abs(share(x.second, a) - share(y.second, b)) <= most_shift;
  };
  return own.empty() || other.empty() ||
         std::equal(own.begin(), own.end(), other.begin(), other.end(), is_as_usual);
}

std::string describe_grids(const Calls& calls) {
  const std::string least = figure_text(static_cast<double>(calls.grids.begin()->first));
  return calls.grids.size() == 1
             ? least
             : least + " to " + figure_text(static_cast<double>(calls.grids.rbegin()->first));
}

std::optional<CallComparison> compare_calls(const KernelFigures& now, const KernelFigures& before) {
  const CallTimes& own = now.calls.times;
  const CallTimes& other = before.calls.times;
  if (own.count == 0 || other.count == 0) return std::nullopt;
  CallComparison comparison{
      100 * (static_cast<double>(own.median) / static_cast<double>(other.median) - 1),
      Direction::Same,
      {}};
  const bool has_few =
      static_cast<double>(std::min(own.count, other.count)) < value_of(Threshold::FewCalls);
  const double least =
      value_of(has_few ? Threshold::LeastChangeOfFewPercent : Threshold::LeastChangePercent);
  // The middle halves of the two sides then do not overlap.
  const double noise = 100 * (other.spread + own.spread * (1 + comparison.percent / 100)) / 2;
  if (std::abs(comparison.percent) > std::max(least, noise)) {
    comparison.direction = comparison.percent < 0 ? Direction::Faster : Direction::Slower;
  }
  if (now.dispatches != before.dispatches) {
    comparison.remarks.push_back(fmt::format("It ran {}, and {} in the baseline.",
                                             pluralize(now.dispatches, "time"), before.dispatches));
  }
  if (!have_like_grids(now, before)) {
    const std::string grids = describe_grids(now.calls);
    const std::string old_grids = describe_grids(before.calls);
    comparison.remarks.push_back(
        grids == old_grids
            ? "Its calls have another mix of grids, so they may do other work."
            : fmt::format("Its grid has {} threads, and had {}, so a call may do other work.",
                          grids, old_grids));
  }
  if (has_few) comparison.remarks.emplace_back("It has too few calls to show how much they vary.");
  return comparison;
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
  run.baseline_name = baseline.name;
  if (run.gpu && baseline.gpu && name_for_people(*run.gpu) != name_for_people(*baseline.gpu)) {
    *run.baseline_name += " on another GPU, " + name_for_people(*baseline.gpu);
  }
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
  bool has_compared = false;
  for (const RunSummary& run : runs) {
    for (const KernelSummary& kernel : run.kernels) {
      const std::optional<CallComparison>& change = kernel.comparison;
      has_compared |= change.has_value();
      if (!change || change->direction != Direction::Slower || change->percent <= percent) continue;
      Diagnostic& finding = add(
          findings, Rule::SlowerKernel, {},
          fmt::format("a call of {} takes {}% longer than in the baseline, and {:g}% are allowed",
                      quote(kernel.name), figure_text(change->percent), percent));
      finding.notes = change->remarks;
      finding.notes.insert(finding.notes.begin(),
                           fmt::format("its median is {}, and was {}",
                                       short_duration(kernel.figures.calls.times.median),
                                       short_duration(kernel.baseline->calls.times.median)));
      finding.cause = run.name + kernel.name;
    }
  }
  if (!has_compared) {
    add(findings, Rule::SlowerKernel, {},
        "no kernel has times on both sides, so nothing could be compared",
        "pair a renamed kernel with --rename OLD=NEW");
  }
  return findings;
}

}  // namespace countercheck
