// The outputs of `eval`. Those on results write as they go, since there may be millions of rows.
#pragma once

#include <string>

#include "driver/evaluate.hpp"
#include "evaluate/values_file.hpp"
#include "report/sink.hpp"
#include "results/columns.hpp"
#include "results/join.hpp"
#include "support/log.hpp"

namespace countercheck {

void write_summary(const Results& results, const Columns& columns, const Sink& sink);
void write_csv(const Results& results, const Columns& columns, const Sink& sink);
void write_rows_as_json(const ResultsOutcome& outcome, const Sink& sink);

/// In Chrome's trace format, which Perfetto opens.
void write_trace(const Results& results, const Columns& columns, const Log& log, const Sink& sink);

/// One value, or a table of them by coordinates.
std::string render_text(const Array& array);

}  // namespace countercheck
