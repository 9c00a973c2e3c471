#include "model/catalog/occupancy.hpp"

#include <algorithm>

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr WaveLimits wave_limits_row(std::string_view architectures, std::string_view wave_size,
                                     std::string_view waves, std::string_view registers,
                                     std::string_view step, std::string_view agprs,
                                     std::string_view scalar_limits, std::string_view lds_kib,
                                     std::string_view workgroups, std::string_view whole,
                                     std::string_view halved) {
  return {architectures,
          number_field(wave_size),
          number_field(waves),
          number_field(registers),
          number_field(step),
          choice_field<Agprs>(agprs, "none apart shared"),
          optional_field(scalar_limits),
          1024 * number_field(lds_kib),
          number_field(workgroups),
          choice_field<bool>(whole, "no yes"),
          halved.size() > 1 ? std::optional(range_field(halved)) : std::nullopt,
          halved == "?"};
}

constexpr WaveLimits wave_limits[] = {
#include "wave_limits.inc"
};

constexpr std::uint32_t simds_with_one_lds = 4;
// LDS is given out in so many blocks on gfx942 and gfx950. LLVM ignores that, and so does the cap,
// but the step that would raise it is a whole number of them.
constexpr std::uint32_t lds_blocks = 128;

std::uint32_t rounded_up(std::uint32_t value, std::uint32_t step) {
  return (value + step - 1) / step * step;
}

std::uint32_t waves_by_scalars(const WaveLimits& limits, std::uint32_t registers) {
  std::uint32_t waves = limits.waves;
  for (const auto limit : split(limits.scalar_limits)) {
    const auto parts = split(limit, "=");
    waves = number_field(parts[1]);
    if (registers <= number_field(parts[0])) break;
  }
  return waves;
}

std::uint32_t waves_by_registers(const WaveLimits& limits, const Demand& demand) {
  return std::min({limits.waves,
                   limits.registers / rounded_up(std::max(demand.registers, 1U), limits.step),
                   waves_by_scalars(limits, demand.scalar_registers)});
}

// On the fullest SIMD, if each has room for `slots`.
std::uint32_t waves_of_workgroups(const WaveLimits& limits, const Demand& demand,
                                  std::uint32_t slots) {
  const std::uint32_t waves = rounded_up(demand.threads, limits.wave_size) / limits.wave_size;
  std::uint32_t workgroups = simds_with_one_lds * slots / waves;
  if (demand.lds_bytes > 0) workgroups = std::min(workgroups, limits.lds_bytes / demand.lds_bytes);
  if (waves > 1) workgroups = std::min(workgroups, limits.workgroups);
  // A kernel that ran had room for one.
  return rounded_up(std::max(workgroups, 1U) * waves, simds_with_one_lds) / simds_with_one_lds;
}

// The largest amount, in these steps, with which more than `waves` fit. Nothing if it has no part
// in the cap.
std::optional<std::uint32_t> amount_for_more(const WaveLimits& limits, Demand least,
                                             std::uint32_t Demand::*part, std::uint32_t now,
                                             std::uint32_t step, std::uint32_t waves) {
  for (least.*part = now; most_waves_per_simd(limits, least) <= waves;) {
    least.*part = (least.*part - 1) / step * step;
  }
  return least.*part < now ? std::optional(least.*part) : std::nullopt;
}

}  // namespace

const WaveLimits* wave_limits_of(std::string_view architecture) {
  for (const WaveLimits& limits : wave_limits) {
    if (fits_any(architecture, limits.architectures)) return &limits;
  }
  return nullptr;
}

std::uint32_t registers_in_all(const WaveLimits& limits, std::uint32_t vgprs, std::uint32_t agprs) {
  if (limits.agprs == Agprs::Apart) return std::max(vgprs, agprs);
  return limits.agprs == Agprs::Shared && agprs > 0 ? rounded_up(vgprs, 4) + agprs : vgprs;
}

std::uint32_t most_waves_per_simd(const WaveLimits& limits, const Demand& demand) {
  const std::uint32_t slots = waves_by_registers(limits, demand);
  return std::min(slots, waves_of_workgroups(limits, demand,
                                             limits.has_whole_workgroups ? slots : limits.waves));
}

WaveCap cap_on_waves(const WaveLimits& limits, const Demand& demand) {
  WaveCap cap{most_waves_per_simd(limits, demand), limits.waves};
  const Demand least{demand.threads, 0};
  if (most_waves_per_simd(limits, least) <= cap.waves) return cap;
  cap.registers =
      amount_for_more(limits, least, &Demand::registers, demand.registers, limits.step, cap.waves);
  cap.scalar_registers = amount_for_more(limits, least, &Demand::scalar_registers,
                                         demand.scalar_registers, 4, cap.waves);
  cap.lds_bytes = amount_for_more(limits, least, &Demand::lds_bytes, demand.lds_bytes,
                                  limits.lds_bytes / lds_blocks, cap.waves);
  cap.raised =
      most_waves_per_simd(limits, {demand.threads, cap.registers.value_or(demand.registers),
                                   cap.scalar_registers.value_or(demand.scalar_registers),
                                   cap.lds_bytes.value_or(demand.lds_bytes)});
  return cap;
}

}  // namespace countercheck
