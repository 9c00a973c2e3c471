#pragma once

#include <string>

#include "check/report.hpp"
#include "collect/plan.hpp"
#include "collect/plan_list.hpp"

namespace countercheck {

/// A table of the passes with their slots, and a line that says whether there can be fewer.
std::string render_plan(const Plan& plan, const Report& report);

std::string render_json(const PlanOutcome& outcome);

}  // namespace countercheck
