#pragma once

#include <cstdint>

namespace countercheck {

/// The rows of data/thresholds.tsv, in their order.
enum class Threshold : std::uint8_t {
  BusyPercent,       ///< Of its peak, from which a unit limits a kernel.
  SaturatedPercent,  ///< From which it is at that limit.
  ClosePercent,      ///< From which it is worth a word.
  LowCapPercent,     ///< Of the wave slots.
  IdleLanesPercent,  ///< Of a wave's threads that are active.
  LdsConflictPercent,
  ShortestCallMicroseconds,
  UnsteadyPercent,  ///< By which a kernel's slowest pass is longer than its fastest.
  WarmUpTimes,      ///< A first call that is so much longer than the others.
  WarmUpPercent,    ///< That such calls must add to the time, to be worth a word.
  LeastChangePercent,
  FewCalls,  ///< With fewer, nothing tells their spread.
  LeastChangeOfFewPercent,
  NotableTimePercent,  ///< Of the time, which a comparison may miss without a word.
};

double value_of(Threshold threshold);

}  // namespace countercheck
