#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "model/evaluate/pool.hpp"
#include "results/compute/columns.hpp"

namespace countercheck {

/// The standard metrics that a verdict and the roofline rest on, whichever columns the user asks
/// for.
enum class Clue : std::uint8_t {
  ReadBytes,
  WriteBytes,
  ReadRate,
  WriteRate,
  Vector,
  Matrix,
  ActiveLanes,
  LdsConflicts,
  Occupancy,
  OperationRate,
  Intensity
};

inline constexpr std::array<std::string_view, 20> clue_metrics = {
    "memory_read_bytes", "memory_write_bytes", "memory_read_bandwidth", "memory_write_bandwidth",
    "valu_utilisation", "matrix_utilisation", "active_lanes", "lds_bank_conflict_time", "occupancy",
    "flop_rate", "arithmetic_intensity",
    // The kinds of operation that have a roof:
    "vector_flops_fp64", "vector_flops_fp32", "vector_flops_fp16", "matrix_flops_fp64",
    "matrix_flops_fp32", "matrix_flops_fp16", "matrix_flops_bf16", "matrix_flops_fp8",
    "matrix_flops_fp6_fp4"};

/// The place of one of those metrics.
inline std::size_t place_of_clue(std::string_view metric) {
  return static_cast<std::size_t>(std::find(clue_metrics.begin(), clue_metrics.end(), metric) -
                                  clue_metrics.begin());
}

/// Their values for one kernel. NaN where the results do not give one.
struct Clues {
  std::array<PooledValue, clue_metrics.size()> values;

  const PooledValue& operator[](Clue clue) const { return values[static_cast<std::size_t>(clue)]; }
};

/// Those of them that a timeline gives. One that an erratum spoils is no evidence.
std::vector<Column> find_evidence(const Timeline& timeline, ArchitectureContext& context,
                                  const CounterNames& faulty);

}  // namespace countercheck
