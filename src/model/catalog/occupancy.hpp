// How many of a kernel's waves fit on a SIMD.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/catalog/release_range.hpp"

namespace countercheck {

/// Where a kernel's accumulation registers (AGPRs) come from.
enum class Agprs : std::uint8_t { None, Apart, Shared };

/// A row of data/wave_limits.tsv.
struct WaveLimits {
  std::string_view architectures;
  std::uint32_t wave_size;
  std::uint32_t waves;      ///< On one SIMD.
  std::uint32_t registers;  ///< For each of its lanes.
  std::uint32_t step;       ///< In which they are given out.
  Agprs agprs;
  std::string_view scalar_limits;  ///< "100=8": up to 100 scalar registers allow 8 waves.
  std::uint32_t lds_bytes;         ///< For four SIMDs.
  std::uint32_t workgroups;        ///< Of several waves, on four SIMDs.
  /// The registers hold only whole workgroups. Where that is not confirmed, the cap is LLVM's,
  /// which may count a part of one.
  bool has_whole_workgroups;
  std::optional<ReleaseRange> halved_in;
  bool is_column_in_doubt;  ///< In no release is it known what the profiler records.
};

/// Null if they are not known.
const WaveLimits* wave_limits_of(std::string_view architecture);

/// The vector registers that count against the limit.
std::uint32_t registers_in_all(const WaveLimits& limits, std::uint32_t vgprs, std::uint32_t agprs);

/// What one workgroup takes.
struct Demand {
  std::uint32_t threads;
  std::uint32_t registers;
  std::uint32_t scalar_registers = 0;
  std::uint32_t lds_bytes = 0;
};

std::uint32_t most_waves_per_simd(const WaveLimits& limits, const Demand& demand);

/// The most waves, what sets that, and the step that would raise it.
struct WaveCap {
  std::uint32_t waves;
  std::uint32_t slots;
  // Each is set if it must change, to the most that allows more waves.
  std::optional<std::uint32_t> registers{};
  std::optional<std::uint32_t> scalar_registers{};
  std::optional<std::uint32_t> lds_bytes{};
  std::uint32_t raised = 0;  ///< The waves then. If it is 0, the workgroup's size sets the cap.
};

WaveCap cap_on_waves(const WaveLimits& limits, const Demand& demand);

}  // namespace countercheck
