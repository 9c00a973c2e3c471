#pragma once

#include "catalog/target.hpp"
#include "report/report.hpp"

namespace countercheck {

/// A report with no files yet.
Report start_report(const Target& target);

/// Checks a definition file and adds it to the report. Every front end checks through here.
void check_document(const DocumentPtr& document, const Target& target, Report& report);

/// Adds the errors of the target's extra files, since the profiler would load them too. Files that
/// the report has already are left out.
void check_extras(const Target& target, Report& report);

/// Adds a word from the command line as an input of its own, for findings to point into.
FileReport& add_argument(Report& report, const std::string& argument);

}  // namespace countercheck
