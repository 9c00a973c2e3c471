// The ways in which a formula can run well and mean nothing.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/analysis/measure.hpp"

namespace countercheck {

enum class UnitFaultKind : std::uint8_t {
  UnlikeUnits,
  UnlikeScopes,
  NotAsStated,  ///< A metric has another unit than it says.
  PlainLevel,
  MisscaledShare,
  WrongRequestSize,
};

struct UnitFault {
  UnitFaultKind kind;
  std::uint32_t node;
  /// A share's value at full load, in percent; the bytes that `request` is counted for; or the
  /// factor that gives the stated unit, if one does.
  double figure = 0;
  RequestWeight request{};
};

/// A share's value at full load, as near to 100 as it may be. NaN for any other value. It is
/// `meant` to reach 100, or 1, and has so many `records`, which the profiler adds up.
double percent_at_full_load(const Measure& value, double meant, std::uint32_t records);

/// The faults of a complete formula whose nodes have these measures.
std::vector<UnitFault> find_unit_faults(const Symbol& symbol, const std::vector<Measure>& nodes,
                                        std::uint32_t records, std::string_view architecture);

}  // namespace countercheck
