#include "model/catalog/peaks.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

struct PeakRow {
  std::string_view gpu;
  std::uint32_t virtual_id;  ///< Its device id in a virtual machine, or 0.
  std::uint32_t bandwidth;
  std::uint32_t megahertz;
  std::string_view rates;
};

constexpr PeakRow peaks_row(std::string_view gpu, std::string_view virtual_id,
                            std::string_view bandwidth, std::string_view clock,
                            std::string_view rates) {
  return {gpu, number_field(virtual_id), number_field(bandwidth), number_field(clock),
          optional_field(rates)};
}

constexpr PeakRow peak_rows[] = {

#include "peaks.inc"
};

std::uint64_t property_of(const Gpu& gpu, std::string_view key) {
  return find_property(gpu, key).value_or(0);
}

bool has_device_id(const Gpu& known, std::uint64_t device) {
  const auto is_virtual = [&](const PeakRow& one) {
    return one.gpu == known.name && one.virtual_id == device;
  };
  return device > 0 && (device == property_of(known, "device_id") ||
                        std::any_of(std::begin(peak_rows), std::end(peak_rows), is_virtual));
}

// The device that a GPU is all of. Null for a partition, or if several fit.
const KnownGpu* identify(const Gpu& gpu) {
  std::vector<const KnownGpu*> alike;
  for (const Gpu& other : gpus_of(gpu.architecture)) {
    if (property_of(other, "simd_count") != property_of(gpu, "simd_count")) continue;
    if (other.name == gpu.name || has_device_id(other, property_of(gpu, "device_id"))) {
      return find_known_gpu(other.name);
    }
    alike.push_back(find_known_gpu(other.name));
  }
  return alike.size() == 1 && property_of(gpu, "device_id") == 0 ? alike.front() : nullptr;
}

}  // namespace

std::string name_for_people(const Gpu& gpu) {
  if (gpu.properties.empty() || !gpu.topology) return truncated(gpu.architecture);
  if (const KnownGpu* known = identify(gpu)) return std::string(known->name);
  return fmt::format("{} with {} compute units", truncated(gpu.architecture),
                     gpu.topology->compute_units);
}

std::optional<Peaks> peaks_of(const Gpu& gpu) {
  const KnownGpu* known = identify(gpu);
  for (const PeakRow& one : peak_rows) {
    if (known == nullptr || !gpu.topology || one.gpu != known->name) continue;
    Peaks peaks{static_cast<double>(one.bandwidth), {}};
    const double gigacycles = gpu.topology->compute_units * (one.megahertz / 1000.0);
    for (const auto rate : split(one.rates)) {
      const auto parts = split(rate, "=");
      peaks.rates.push_back({parts[0], gigacycles * number_field(parts[1])});
    }
    return peaks;
  }
  return std::nullopt;
}

bool may_have_infinity_cache(std::string_view architecture) {
  return !is_one_of(architecture, {"gfx908", "gfx90a"});
}

bool could_have_peaks(const Gpu& gpu) {
  const std::vector<Gpu> known = gpus_of(gpu.architecture);
  return std::any_of(known.begin(), known.end(), [&](const Gpu& other) {
    return property_of(other, "simd_count") == property_of(gpu, "simd_count") && peaks_of(other);
  });
}

}  // namespace countercheck
