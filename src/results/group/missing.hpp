#pragma once

#include "results/group/launches.hpp"

namespace countercheck {

/// The ranks and passes that a run should have, by its records or by gaps in the numbers of its
/// ranks. Nothing where the user has picked files.
std::vector<MissingPart> find_missing(const Passes& run, const std::string& name);

}  // namespace countercheck
