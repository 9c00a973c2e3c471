#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/evaluate/pool.hpp"
#include "results/compute/columns.hpp"

namespace countercheck {

/// The standard metrics that a verdict rests on, whichever columns the user asks for.
enum class Clue : std::uint8_t {
  ReadBytes,
  WriteBytes,
  ReadRate,
  WriteRate,
  Vector,
  Matrix,
  ActiveLanes,
  LdsConflicts,
  Occupancy
};

inline constexpr std::array<std::string_view, 9> clue_metrics = {
    "memory_read_bytes",      "memory_write_bytes",     "memory_read_bandwidth",
    "memory_write_bandwidth", "valu_utilisation",       "matrix_utilisation",
    "active_lanes",           "lds_bank_conflict_time", "occupancy"};

/// Their values for one kernel. NaN where the results do not give one.
struct Clues {
  std::array<PooledValue, clue_metrics.size()> values;

  const PooledValue& operator[](Clue clue) const { return values[static_cast<std::size_t>(clue)]; }
};

/// Those of them that a timeline gives. One that an erratum spoils is no evidence.
std::vector<Column> find_evidence(const Timeline& timeline, ArchitectureContext& context,
                                  const CounterNames& faulty);

}  // namespace countercheck
