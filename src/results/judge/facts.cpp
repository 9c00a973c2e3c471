#include "results/judge/facts.hpp"

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/thresholds.hpp"
#include "results/judge/footprint.hpp"

namespace countercheck {
namespace {

// What weakens a verdict that no unit is busy.
void add_reservations(Limit limit, const Readings& readings, std::vector<std::string>& facts) {
  const Yardstick& against = readings.against;
  if (!against.can_count(Clue::Vector)) {
    facts.emplace_back("The vector units of this GPU cannot be counted.");
  }
  // Radeons have matrix instructions from gfx11 on.
  if (!against.can_count(Clue::Matrix) && !starts_with(against.architecture, "gfx10")) {
    facts.emplace_back("The matrix units of this GPU cannot be counted.");
  }
  const std::optional<WaveCap>& cap = readings.footprint.cap;
  if (limit != Limit::Occupancy || !cap) return;
  const double allowed = 100.0 * cap->waves / cap->slots;
  if (readings.of(Clue::Occupancy) < allowed / 2) {
    facts.push_back(
        fmt::format("Its occupancy is only {:.0f}%, where the cap allows {:.0f}%, so a higher cap "
                    "may not help.",
                    readings.of(Clue::Occupancy), allowed));
  }
}

}  // namespace

std::vector<std::string> facts_beside(Limit limit, const Readings& readings, bool are_rates_sound) {
  std::vector<std::string> facts;
  const Calls& calls = readings.kernel.figures.calls;
  const Footprint& footprint = readings.footprint;
  if (has_warm_up(calls)) {
    facts.push_back(
        fmt::format("Warm-up: {} of its {} is in a first call that is slower than the rest; --skip "
                    "1 leaves that call out.",
                    short_duration(calls.warm_up), short_duration(calls.times.total)));
  }
  if (limit == Limit::None || limit == Limit::Occupancy) add_reservations(limit, readings, facts);
  if ((limit == Limit::Unknown || limit == Limit::None) && has_low_cap(footprint)) {
    facts.push_back(footprint.text);
  }
  const double lanes = readings.of(Clue::ActiveLanes);
  if (lanes > 0 && lanes < value_of(Threshold::IdleLanesPercent)) {
    facts.push_back(fmt::format(
        "Idle lanes: only {:.0f}% of a wave's threads are active in its vector instructions.",
        lanes));
  }
  const double conflicts = readings.of(Clue::LdsConflicts);
  if (are_rates_sound && conflicts >= value_of(Threshold::LdsConflictPercent)) {
    facts.push_back(fmt::format("LDS bank conflicts take {:.0f}% of the time.", conflicts));
  }
  if (footprint.scratch_bytes.value_or(0) > 0) {
    facts.push_back(
        fmt::format("Each thread uses {} bytes of scratch memory: for spilled registers, an "
                    "array or a stack.",
                    figure_text(*footprint.scratch_bytes)));
  }
  return facts;
}

}  // namespace countercheck
