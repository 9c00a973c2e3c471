// What the findings of one file gain from the other files of the check.
#pragma once

#include <vector>

#include "check/report.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// An unknown name that one of the documents defines points to that, and is no mention to warn of.
void point_to_other_files(Report& report, const std::vector<DocumentPtr>& documents);

void keep_one_call_for_target(Report& report);

}  // namespace countercheck
