// The outputs of `eval` for programs. They write as they go, since there may be millions of rows.
#pragma once

#include <optional>

#include "base/sink.hpp"
#include "results/evaluate.hpp"

namespace countercheck {

void write_csv(const Results& results, const Columns& columns, const Sink& sink);

/// `most_kernels` limits the list of kernels of each run, and never the rows.
void write_results_as_json(const ResultsOutcome& outcome, std::optional<std::size_t> most_kernels,
                           const Sink& sink);

/// The same without the rows.
std::string summary_as_json(const ResultsOutcome& outcome, std::optional<std::size_t> most_kernels);

/// In Chrome's trace format, which Perfetto opens.
void write_trace(const Results& results, const Columns& columns, const Log& log, const Sink& sink);

}  // namespace countercheck
