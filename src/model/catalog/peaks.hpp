#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/catalog/gpu.hpp"

namespace countercheck {

struct PeakRate {
  std::string_view metric;  ///< The standard metric that counts these operations.
  double gigaflops;
};

struct Peaks {
  double gigabytes_per_second;
  std::vector<PeakRate> rates;
};

/// "MI300X", or "gfx942 with 38 compute units" if no known device fits.
std::string name_for_people(const Gpu& gpu);

/// Whether memory traffic may include hits in an Infinity Cache, and so pass the peak.
bool may_have_infinity_cache(std::string_view architecture);

/// Whether a known GPU of this size has peaks, so that naming it would give them.
bool could_have_peaks(const Gpu& gpu);

/// From data/peaks.tsv.
std::optional<Peaks> peaks_of(const Gpu& gpu);

}  // namespace countercheck
