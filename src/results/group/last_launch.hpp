#pragma once

#include "results/group/found_files.hpp"

namespace countercheck {

/// Where `run` was started several times with one -d and -o, leaves the files of the last time, and
/// warns of the others. A file that the user has named stays.
void drop_earlier_launches(std::vector<FoundFile>& files, const Log& log);

}  // namespace countercheck
