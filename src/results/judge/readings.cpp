#include "results/judge/readings.hpp"

#include <cmath>

#include "model/catalog/peaks.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/catalog/thresholds.hpp"
#include "results/judge/footprint.hpp"

namespace countercheck {

Yardstick yardstick_for(const RunSummary& run, const Release& stated) {
  Yardstick yardstick;
  // An installed ROCm need not be the one that collected the results.
  if (stated.is_stated) yardstick.release = stated.version;
  if (const auto recorded = find_release(run.release)) yardstick.release = recorded->version;
  if (!run.gpu) return yardstick;
  const Gpu& gpu = *run.gpu;
  yardstick.architecture = gpu.architecture;
  for (std::size_t i = 0; i < clue_metrics.size(); ++i) {
    yardstick.countable[i] =
        definition_on(*find_standard_metric(clue_metrics[i]), gpu.architecture) != nullptr;
  }
  yardstick.gpu = name_for_people(gpu);
  if (const auto peaks = peaks_of(gpu)) yardstick.bandwidth = peaks->gigabytes_per_second;
  yardstick.could_have_peaks = could_have_peaks(gpu);
  const auto simds = find_property(gpu, "simd_per_cu");
  if (simds && gpu.topology) {
    yardstick.has_paired_units = *simds == 2;
    yardstick.places = gpu.topology->compute_units / (yardstick.has_paired_units ? 2 : 1);
  }
  return yardstick;
}

Readings readings_of(const KernelSummary& kernel, const Yardstick& against) {
  const Calls& calls = kernel.figures.calls;
  Readings readings{kernel, against, footprint_of(calls, against.architecture, against.release)};
  if (calls.times.count == 0) return readings;
  const auto both = [&](double reads, double writes) {
    if (std::isnan(readings.of(Clue::ReadRate))) return writes;
    return std::isnan(readings.of(Clue::WriteRate)) ? reads : reads + writes;
  };
  readings.bandwidth = both(readings.of(Clue::ReadRate), readings.of(Clue::WriteRate));
  readings.bytes_in_a_call = both(value_in_a_call(kernel.figures.clues[Clue::ReadBytes]),
                                  value_in_a_call(kernel.figures.clues[Clue::WriteBytes]));
  readings.memory = 100 * readings.bandwidth / against.bandwidth;
  readings.vector = readings.of(Clue::Vector);
  readings.matrix = readings.of(Clue::Matrix);
  return readings;
}

bool has_warm_up(const Calls& calls) {
  return calls.warm_up > 0 && 100 * static_cast<double>(calls.warm_up) >=
                                  value_of(Threshold::WarmUpPercent) *
                                      static_cast<double>(calls.times.total - calls.warm_up);
}

}  // namespace countercheck
