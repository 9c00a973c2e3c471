// With no release known, the latest one only stands in. The user's may be any from ROCm 7.0 on.
#pragma once

#include "check/finish.hpp"

namespace countercheck {

/// Adds a warning for each mistake that only older releases have, unless the release is known.
/// Returns the releases that it has looked at.
std::vector<std::string> add_older_releases(Judgement& use, const Source& source,
                                            bool wants_only_errors);

}  // namespace countercheck
