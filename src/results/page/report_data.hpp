#pragma once

#include "base/json.hpp"
#include "results/evaluate.hpp"
#include "results/show/view.hpp"

namespace countercheck {

/// All that the script of the page shows, as data.d.ts describes it. Where it would take more than
/// `most_bytes`, the shortest kernels lose their heat maps and then their values, and it says so.
Json report_data(const ResultsOutcome& outcome, const View& view, std::size_t most_bytes);

/// What --kernel and --skip have left out, which a reader of the page cannot know. Empty if
/// nothing.
std::string describe_selection(const ResultsChoice& choice);

/// As one line that can stand in a script element.
std::string as_script_text(const Json& json);

}  // namespace countercheck
