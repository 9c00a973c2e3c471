#pragma once

#include <string>

#include "check/report.hpp"
#include "collect/plan.hpp"

namespace countercheck {

/// A table of the passes with their slots, and a line that says whether there can be fewer.
std::string render_plan(const Plan& plan, const Report& report);

}  // namespace countercheck
