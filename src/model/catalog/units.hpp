#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace countercheck {

enum class BaseUnit : std::uint8_t {
  Cycles,
  Requests,
  Bytes,
  Instructions,
  Operations,
  Waves,
  Workgroups,
  Threads,
  Nanoseconds,
};
inline constexpr std::size_t base_unit_count = 9;

/// A row of data/units.tsv.
struct NamedUnit {
  std::string_view name;
  std::string_view singular;
  BaseUnit base;
  double size;  ///< 1024 for KiB.
};

/// Null if there is none.
const NamedUnit* find_unit(std::string_view name);

/// In the table's order.
std::vector<const NamedUnit*> units_of(BaseUnit base);

/// Whether it is the unit of a level: a number at one moment, which only accumulate adds up.
bool is_unit_of_level(std::string_view name);

/// Whose time a counter adds up, over all its records.
enum class Population : std::uint8_t {
  Unknown,
  Clock,          ///< Each record has the elapsed time.
  SomeClocks,     ///< The same, but some records may stand for no hardware, and stay 0.
  Instance,       ///< Each record has one unit's time, so at most the elapsed time.
  SomeInstances,  ///< The same, but some records may stand for no hardware.
  InstancePerCu,  ///< The same, and one for each compute unit does.
  ComputeUnit,
  Simd,
  Lane,
  Wave,
};

/// From data/time_scopes.tsv. The two differ where the sources leave it in doubt.
struct TimeScope {
  Population least = Population::Unknown;
  Population most = Population::Unknown;
};

inline bool operator==(TimeScope a, TimeScope b) { return a.least == b.least && a.most == b.most; }

inline bool is_clock(TimeScope scope) {
  return scope.most == Population::Clock || scope.most == Population::SomeClocks;
}

/// For a hardware counter that counts cycles.
TimeScope time_scope_of(std::string_view counter, std::string_view architecture);

}  // namespace countercheck
