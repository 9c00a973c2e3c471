#include "results/compute/impossible.hpp"

#include <algorithm>

#include "model/catalog/peaks.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "results/compute/offenders.hpp"

namespace countercheck {

namespace {

constexpr const char* collect_again =
    "collect it again, while nothing else uses the GPU, and distrust the other counters of that "
    "dispatch";

const Series* times_of_pass(const Timeline& timeline, std::uint32_t pass) {
  for (const Series& series : timeline.series) {
    if (series.is_of_dispatch && series.pass == pass &&
        is_one_of(series.name, {duration_name, own_duration_name})) {
      return &series;
    }
  }
  return nullptr;
}

}  // namespace

void find_too_many_waves(const Series& waves, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings) {
  const auto threads_at = [&](std::size_t i) {
    const std::uint64_t grid = timeline.dispatches[i].grid;
    return grid > 0 ? static_cast<double>(grid) : no_value;
  };
  const Offenders found = over_limit(
      timeline, [&](std::size_t i) { return waves.values[i]; }, threads_at);
  if (found.count == 0) return;
  Diagnostic& finding = add_on_offenders(
      findings, waves.name, "counts more waves than there are threads", found, timeline, kernels);
  finding.notes.push_back(
      fmt::format("it has {:.0f} waves for {:.0f} threads, so other work was counted too",
                  waves.values[found.example], threads_at(found.example)));
  finding.help = collect_again;
  finding.cause = "waves";
}

void find_too_fast_clock(const Series& cycles, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings) {
  constexpr double most_gigahertz = 5;
  constexpr double slack_ns = 200'000;  // Counting starts before the dispatch, and ends after it.
  constexpr std::uint32_t most_xccs = 8;
  const Series* times = times_of_pass(timeline, cycles.pass);
  if (times == nullptr) return;
  const Gpu& gpu = timeline.possible_gpus.front();
  const double xccs = gpu.topology ? gpu.topology->xccs : most_xccs;
  const Offenders found = over_limit(
      timeline, [&](std::size_t i) { return cycles.values[i] / xccs; },
      [&](std::size_t i) { return most_gigahertz * (times->values[i] + slack_ns); });
  if (found.count == 0) return;
  Diagnostic& finding = add_on_offenders(
      findings, cycles.name, "has more cycles than fit into the time", found, timeline, kernels);
  finding.notes.push_back(
      fmt::format("that would take a clock of {:.0f} GHz, so shares of these cycles are too low",
                  cycles.values[found.example] / xccs / times->values[found.example]));
  finding.help = collect_again;
  finding.cause = "clock";
}

void find_rate_over_peak(const Column& column, const Timeline& timeline, const KernelNames& kernels,
                         Doubts& findings) {
  const Legend& legend = column.legend;
  const bool is_bandwidth = legend.unit == "GB/s" && starts_with(legend.name, "memory_");
  if (!is_bandwidth && legend.name != "flop_rate") return;
  const Gpu& gpu = timeline.possible_gpus.front();
  const std::optional<Peaks> peaks = peaks_of(gpu);
  if (!peaks) return;
  double peak = is_bandwidth ? peaks->gigabytes_per_second : 0;
  for (const PeakRate& rate : peaks->rates) {
    if (!is_bandwidth) peak = std::max(peak, rate.gigaflops);
  }
  // An Infinity Cache, which counts as memory here, gives over three times the peak of the DRAM.
  const bool may_have_cache = is_bandwidth && may_have_infinity_cache(gpu.architecture);
  const double limit = peak * (may_have_cache ? 5 : 2);
  std::vector<double> scratch;
  const auto rate_at = [&](std::size_t i) {
    return value_of(column.recipe, timeline.series, i, scratch);
  };
  const Offenders found = over_limit(timeline, rate_at, [&](std::size_t) { return limit; });
  if (found.count == 0 || peak == 0) return;
  Diagnostic& finding = add_on_offenders(findings, legend.name,
                                         "is far above the peak of the " + name_for_people(gpu),
                                         found, timeline, kernels);
  finding.notes.push_back(fmt::format("it reaches {:.0f} {}, and the peak is {:.0f}",
                                      rate_at(found.example), legend.unit, peak));
  finding.help =
      column.recipe.mixes_passes
          ? "its count and its time are from different launches: did they do the same work?"
          : collect_again;
  finding.cause = is_bandwidth ? "bandwidth" : "flops";
}

}  // namespace countercheck
