#include "model/catalog/thresholds.hpp"

#include <iterator>

#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr double thresholds_row(std::string_view /*name*/, std::string_view value,
                                std::string_view /*source*/) {
  return number_field(value);
}

constexpr double thresholds[] = {
#include "thresholds.inc"
};

static_assert(std::size(thresholds) == static_cast<std::size_t>(Threshold::NotableTimePercent) + 1);

}  // namespace

double value_of(Threshold threshold) { return thresholds[static_cast<std::size_t>(threshold)]; }

}  // namespace countercheck
