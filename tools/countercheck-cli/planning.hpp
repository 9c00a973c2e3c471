#pragma once

#include <string>
#include <vector>

#include "catalog/target.hpp"
#include "driver/plan.hpp"
#include "lists/counter_list.hpp"
#include "options.hpp"
#include "report/report.hpp"

// What `plan` and `run` share.

namespace countercheck::cli {

/// The list of -i, or else one of `names` with their patterns expanded. Throws Error.
CounterList requested_list(const Options& options, const std::vector<std::string>& names,
                           const Target& target);

/// A table of the passes with their slots, and a line that says whether there can be fewer.
std::string render_plan(const Plan& plan, const Report& report);

}  // namespace countercheck::cli
