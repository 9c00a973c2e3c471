// What is a duplicate for one use of a file may be needed by another, such as a job for an older
// release. So it may go only if every use can spare it.
#pragma once

#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/file_report.hpp"
#include "base/diagnostics/span.hpp"
#include "check/report.hpp"

namespace countercheck {

/// For `FileReport::spare`: what the findings' safe fixes remove as duplicates.
std::vector<Span> spare_text(const Diagnostics& diagnostics);

/// Takes back each such fix of the report that one of `uses`, or another name of its file, lacks.
void keep_needed_duplicates(Report& report, const std::vector<FileReport>& uses);

}  // namespace countercheck
