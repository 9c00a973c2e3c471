// What a value of a formula measures, and how that follows from its operands.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "model/analysis/quantities.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/request_sizes.hpp"
#include "model/catalog/units.hpp"

namespace countercheck {

/// The exponent of each base unit. All are 0 for a ratio.
using Powers = std::array<std::int8_t, base_unit_count>;

Powers powers_of(BaseUnit base);

/// A figure that is known to lie between two. Both are NaN if nothing is known.
struct Range {
  double low = std::numeric_limits<double>::quiet_NaN();
  double high = std::numeric_limits<double>::quiet_NaN();
};

Range operator*(Range a, Range b);
Range operator/(Range a, Range b);

/// The figure in a range that is nearest to `wanted`.
double nearest_to(double wanted, Range range);

/// Whether two figures are the same but for rounding.
bool is_near(double a, double b);

/// Which of a counter's instances a value stands for.
enum class Instances : std::uint8_t {
  Each,
  Mean,
  Total,
  Some,  ///< Chosen by select, min or max, or put together from unlike parts.
};

/// What one request of one size adds to a value.
struct RequestWeight {
  const RequestKind* kind;
  std::string_view counter;
  std::uint32_t bytes;
  double weight;
};

/// The unit and the scope of a value. On MI300X, with its 304 compute units and 1,216 SIMDs:
///
///   formula                             powers   scale   full
///   reduce(SQ_ACTIVE_INST_VALU,sum)     cycles   1/4     304      quad-cycles of all SIMDs
///   reduce(GRBM_GUI_ACTIVE,max)         cycles   1       1
///   100 * the first / the second        none     25      30,400   so it lacks a /CU_NUM
struct Measure {
  Quantity quantity = Quantity::Other;
  bool is_number = false;  ///< It is made of numbers and constants, and takes the unit beside it.

  std::optional<Powers> powers;  ///< Nothing if the unit is not known.
  /// The value of one base unit: 1/1024 for KiB. Numbers change it; a count of units such as CU_NUM
  /// does not.
  double scale = 1;
  int hundreds = 0;       ///< How often it was multiplied by 100, which makes a percentage.
  double own_factor = 1;  ///< The part of the scale that is no power of two and no hundred.
  const NamedUnit* named = nullptr;  ///< That of its counters.
  bool is_level = false;             ///< Not accumulated, so it has no unit to compute with.

  /// One record's value when all units are equally and fully busy. The elapsed cycles count as 1,
  /// and so does the GPU's total of any count. For a number, its value.
  Range full;
  Range filled{1, 1};  ///< The share of its records that stand for hardware.
  TimeScope time;
  Instances covers = Instances::Each;
  std::uint32_t instances = 1;  ///< Of its counters.
  bool is_rescaled = false;     ///< It has a factor that may be meant as a number of instances.
  double excess =
      1;  ///< For a total over a mean of one block, its instances; the other way round, 1/that.

  enum class Share : std::uint8_t { None, OfTime, OfCounts } share = Share::None;
  bool is_difference = false;
  bool is_stock = false;     ///< A built-in counter as it is. To scale one by a number is no slip.
  bool has_ceiling = false;  ///< A share that no uneven load takes above `full`.

  const Symbol* counter =
      nullptr;  ///< The first hardware counter in it; of a ratio, above the line.
  const Symbol* divisor = nullptr;  ///< Of a share, the first below the line.
  std::vector<RequestWeight> requests;
};

/// A literal or a constant. A count of the GPU's units changes a scope, and no unit.
Measure measure_of_number(double value, bool is_count_of_units = false);

/// Whether a number has a constant in it that counts units of the GPU.
bool counts_units(const Measure& number);

/// Whether it is the waves' time over a clock, and so the mean number of waves.
bool is_number_of_waves(const Measure& measure);

bool is_of(const Measure& measure, BaseUnit base);
bool is_ratio(const Measure& measure);

/// Whether one of the value is a unit that has a name, so that no factor in it is unexplained.
bool has_plain_unit(const Measure& measure);

/// Whether it is certain that the two cannot be added: by their units, or as a mean and a total.
bool have_unlike_units(const Measure& left, const Measure& right);
bool have_unlike_scopes(const Measure& left, const Measure& right, NodeKind operation);

Measure measure_of_sum(const Measure& left, const Measure& right, NodeKind operation);

/// Instructions become operations by `wave_width`, or by 64.
Measure measure_of_product(const Measure& left, const Measure& right, NodeKind operation,
                           double wave_width);

/// `combined` records become one; it is NaN if that is not known.
Measure measure_of_reduce(Measure operand, const Node& node, double combined);

}  // namespace countercheck
