// The pictures of the page. page.html gives their classes their colours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/peaks.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// Text for an element or a quoted attribute of HTML.
std::string html_text(std::string_view text);

// Each draws the first `count` kernels, under their `labels`, as inline SVG.

/// With a baseline, each has a second bar for its time before.
std::string time_chart(const RunSummary& run, std::size_t count,
                       const std::vector<std::string>& labels);

/// Empty if no kernel has both operations and bytes.
std::string roofline_chart(const RunSummary& run, const Peaks& peaks, std::size_t count,
                           const std::vector<std::string>& labels);

/// A row for each XCC, and a cell for each instance.
std::string heat_map(const InstanceTotals& instances);

}  // namespace countercheck
