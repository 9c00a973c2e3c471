#pragma once

#include "results/group/found_files.hpp"

namespace countercheck {

/// Finds out which files of `run` are of one launch, and sets their `turn`.
void find_turns(std::vector<FoundFile>& files);

}  // namespace countercheck
