// What a verdict rests on.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "model/catalog/release.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// What all kernels of a run are judged against.
struct Yardstick {
  std::string architecture;  ///< Empty if it is not known.
  std::string gpu;
  double bandwidth = no_value;  ///< In GB/s.
  bool could_have_peaks = false;
  /// The places that each take whole workgroups: compute units, or on a Radeon pairs of them. 0 if
  /// they are not known.
  std::uint32_t places = 0;
  bool has_paired_units = false;
  std::optional<Version> release;
  std::array<bool, clue_metrics.size()> countable{};

  bool can_count(Clue clue) const { return countable[static_cast<std::size_t>(clue)]; }
};

/// `stated` is the user's release, for results that name none.
Yardstick yardstick_for(const RunSummary& run, const Release& stated);

/// One kernel's measurements. What is not known is NaN.
struct Readings {
  const KernelSummary& kernel;
  const Yardstick& against;
  Footprint footprint;
  double bandwidth = no_value;  ///< In GB/s, of the reads and the writes that were measured.
  double bytes_in_a_call = no_value;
  /// In percent of their peaks.
  double memory = no_value;
  double vector = no_value;
  double matrix = no_value;

  double of(Clue clue) const { return kernel.figures.clues[clue].value; }
};

Readings readings_of(const KernelSummary& kernel, const Yardstick& against);

/// Whether first calls add enough time to sway the shares of peak.
bool has_warm_up(const Calls& calls);

}  // namespace countercheck
