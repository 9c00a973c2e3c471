#pragma once

#include "results/group/found_files.hpp"

namespace countercheck {

/// Gives each file from `run` its record. With `sees_all_launches`, no file was filtered out, so a
/// later record tells something. Throws Error for one that cannot be read.
void find_records(std::vector<FoundFile>& files, bool sees_all_launches);

}  // namespace countercheck
