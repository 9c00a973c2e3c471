#pragma once

#include "base/sink.hpp"
#include "results/evaluate.hpp"
#include "results/show/view.hpp"

namespace countercheck {

/// One HTML file that loads nothing.
void write_page(const ResultsOutcome& outcome, const View& view, const Sink& sink);

}  // namespace countercheck
