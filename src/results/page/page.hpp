#pragma once

#include "results/show/kernel_tables.hpp"

namespace countercheck {

/// One page of HTML that loads nothing. Its frame is page.html.
void write_page(const ResultsOutcome& outcome, const View& view, const Sink& sink);

}  // namespace countercheck
