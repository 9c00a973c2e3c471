#pragma once

#include <string>

#include "model/analysis/measure.hpp"

namespace countercheck {

/// "bytes", "KiB/cycle" or "percent". Empty if it is not known, or if a factor is unexplained.
std::string name_of_unit(const Measure& measure);

/// The same, but with such a factor: "cycles divided by 2100".
std::string describe_unit(const Measure& measure);

}  // namespace countercheck
