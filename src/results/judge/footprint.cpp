#include "results/judge/footprint.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/thresholds.hpp"

namespace countercheck {
namespace {

std::optional<std::uint32_t> if_known(Resources::Figure figure) {
  return figure == Resources::unknown ? std::nullopt
                                      : std::optional(static_cast<std::uint32_t>(figure));
}

// Sets the registers, or else says why the file's columns do not give them.
void read_registers(Footprint& footprint, const Resources& recorded, const WaveLimits& limits,
                    std::optional<Version> release) {
  const auto vgprs = if_known(recorded.vgprs);
  const auto agprs = if_known(recorded.accum_vgprs);
  // A profiler that halves them records no AGPRs.
  const bool may_be_halved = limits.halved_in && agprs.value_or(0) == 0;
  if (vgprs.value_or(0) == 0 && agprs.value_or(0) == 0) return;
  if (limits.is_column_in_doubt) {
    footprint.text =
        "No cap on occupancy: on this GPU, the profiler's count of registers is probably wrong.";
  } else if (may_be_halved && !release) {
    footprint.text = fmt::format(
        "No cap on occupancy: up to ROCm {}, the profiler records half of this GPU's registers. "
        "Name the release with --rocm.",
        version_name(limits.halved_in->last));
  } else if (may_be_halved && *release <= limits.halved_in->last) {
    footprint.registers = 2 * vgprs.value_or(0);
  } else if (limits.agprs == Agprs::Shared && !agprs) {
    footprint.text =
        "No cap on occupancy: the results lack Accum_VGPR_Count, which a kernel trace has.";
  } else {
    footprint.registers = registers_in_all(limits, vgprs.value_or(0), agprs.value_or(0));
  }
}

// The profiler rounds them up to 16, so only the least that this can stand for is sure.
std::uint32_t least_scalar_registers(Resources::Figure recorded) {
  constexpr std::uint32_t step = 16;
  const std::uint32_t count = if_known(recorded).value_or(0);
  return count > 0 && count % step == 0 ? count - step + 1 : count;
}

std::string describe_cap(const WaveCap& cap, const Demand& demand, bool has_dynamic_lds) {
  // LDS that the launch asks for may lower it further.
  const std::string fit = fmt::format("{}{} of {} waves fit on a SIMD",
                                      has_dynamic_lds ? "" : "at most ", cap.waves, cap.slots);
  if (cap.waves == cap.slots) {
    return fmt::format("Registers and {}LDS leave room for all {} waves on a SIMD.",
                       has_dynamic_lds ? "" : "static ", cap.slots);
  }
  if (cap.raised == 0) {
    return fmt::format("With workgroups of {} threads, {}; with 256, more can.", demand.threads,
                       fit);
  }
  std::vector<std::string> now;
  std::vector<std::string> then;
  if (cap.registers) {
    now.push_back(fmt::format("{} registers", demand.registers));
    then.push_back(fmt::format("{} registers", *cap.registers));
  }
  if (cap.scalar_registers) {
    now.push_back(fmt::format("over {} scalar registers", *cap.scalar_registers));
    then.push_back(fmt::format("{} scalar registers", *cap.scalar_registers));
  }
  if (cap.lds_bytes) {
    now.push_back(figure_text(demand.lds_bytes) + " bytes of LDS");
    then.push_back(figure_text(*cap.lds_bytes) + " bytes of LDS");
  }
  return fmt::format("With {}, {}; at {}, {} waves fit.", in_prose(now), fit, in_prose(then),
                     cap.raised);
}

}  // namespace

Footprint footprint_of(const Calls& calls, std::string_view architecture,
                       std::optional<Version> release) {
  constexpr std::uint32_t most_threads = 1024;
  const Resources& recorded = calls.usual_resources;
  Footprint footprint;
  footprint.lds_bytes = if_known(recorded.lds_bytes);
  footprint.scratch_bytes = if_known(recorded.scratch_bytes);
  const std::uint32_t threads = if_known(recorded.workgroup).value_or(0);
  if (threads > 0 && calls.usual_grid > 0) {
    footprint.workgroups = (calls.usual_grid - 1) / threads + 1;
  }
  const WaveLimits* limits = wave_limits_of(architecture);
  if (limits == nullptr) return footprint;
  read_registers(footprint, recorded, *limits, release);
  // No kernel can be launched with more, so the file was damaged or edited.
  if (!footprint.registers || threads == 0 || threads > most_threads ||
      *footprint.registers > limits->registers ||
      footprint.lds_bytes.value_or(0) > limits->lds_bytes) {
    return footprint;
  }
  const Demand demand{threads, *footprint.registers,
                      least_scalar_registers(std::min(recorded.sgprs, 128)),
                      footprint.lds_bytes.value_or(0)};
  footprint.cap = cap_on_waves(*limits, demand);
  footprint.text = describe_cap(*footprint.cap, demand, recorded.has_dynamic_lds);
  return footprint;
}

bool has_low_cap(const Footprint& footprint) {
  const std::optional<WaveCap>& cap = footprint.cap;
  return cap && 100.0 * cap->waves / cap->slots < value_of(Threshold::LowCapPercent);
}

}  // namespace countercheck
