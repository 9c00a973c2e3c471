#pragma once

#include <vector>

#include "report/report.hpp"
#include "results/columns.hpp"
#include "results/join.hpp"
#include "support/log.hpp"

// The outputs of `eval` on results. Each prints as it goes, since there may be millions of rows.

namespace countercheck::cli {

/// For each timeline.
using Columns = std::vector<std::vector<Column>>;

void print_summary(const Results& results, const Columns& columns);
void print_csv(const Results& results, const Columns& columns);
void print_json(const Results& results, const Columns& columns, const Report& report);

/// In Chrome's trace format, which Perfetto opens.
void print_trace(const Results& results, const Columns& columns, const Log& log);

}  // namespace countercheck::cli
