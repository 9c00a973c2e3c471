#pragma once

#include <string>
#include <vector>

#include "base/log.hpp"

namespace countercheck {

/// Of the result files under one folder, those of the last run. It warns of the others. Where none
/// is from `countercheck run`, it cannot tell, and keeps all.
std::vector<std::string> files_of_last_run(const std::vector<std::string>& files, const Log& log);

}  // namespace countercheck
