#pragma once

#include <vector>

#include "check/report.hpp"
#include "project/uses.hpp"

namespace countercheck {

/// Judges each use alone, and merges the findings of each file once. A file that only supplies
/// definitions is in the report only if it has errors. Throws Error for a targeted architecture
/// that neither a table nor one of the files has.
Report check_uses(const std::vector<UsedFile>& files);

/// The findings of one file, as `check_uses` gives them.
FileReport check_uses_of(const UsedFile& file);

}  // namespace countercheck
