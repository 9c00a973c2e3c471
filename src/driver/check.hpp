#pragma once

#include "catalog/target.hpp"
#include "report/report.hpp"

namespace countercheck {

/// A report with no files yet.
Report start_report(const Target& target);

/// Checks a definition file and adds it to the report. Every front end checks through here.
void check_document(const DocumentPtr& document, const Target& target, Report& report);

}  // namespace countercheck
