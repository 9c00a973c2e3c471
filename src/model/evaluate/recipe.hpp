#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/evaluate/program.hpp"
#include "model/evaluate/series.hpp"

namespace countercheck {

/// What becomes of a value when several dispatches are taken together.
enum class Growth : std::uint8_t {
  Fixed,    ///< It is the same in each.
  Total,    ///< It adds up.
  Ratio,    ///< It does not add up, and what it came from is lost.
  Unknown,  ///< A recorded name that nothing defines.
};

/// A part of a formula that needs the value of each instance.
struct InstancePart {
  struct Input {
    bool is_series;
    std::uint32_t index;  ///< Of the series, or of an earlier step.
  };
  std::vector<Input> inputs;
  Program program;  ///< It runs in its own memory, so a recipe belongs to one thread.
  std::vector<const double*> arrays{};
};

/// How one dispatch's value comes from the recorded series.
struct Recipe {
  struct Step {
    NodeKind kind;  ///< Number, Name for a series, Reduce for the sum of a part, or an operator.
    double number;
    std::uint32_t left;  ///< The series, the part, or an earlier step.
    std::uint32_t right;
    Growth growth = Growth::Fixed;  ///< Not for an operator.
  };
  std::vector<Step> steps;  ///< The last gives the value.
  std::vector<std::shared_ptr<InstancePart>> parts{};
  bool mixes_passes = false;
  /// A metric or a formula has no value where it divides by zero. A counter gives 0, as the
  /// profiler does.
  bool needs_divisors = false;
  bool has_mean_clock = false;  ///< It stands in for the maximum, so the value is not exact.
};

/// The series that it reads.
std::vector<std::uint32_t> series_of(const Recipe& recipe);

/// Leaves each step's value for one dispatch in `steps`. False if one is missing or not finite.
bool compute_steps(const Recipe& recipe, const std::vector<Series>& series, std::size_t dispatch,
                   std::vector<double>& steps);

/// `no_value` if the dispatch has none.
double value_of(const Recipe& recipe, const std::vector<Series>& series, std::size_t dispatch,
                std::vector<double>& scratch);

}  // namespace countercheck
