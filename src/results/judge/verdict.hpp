#pragma once

#include "model/catalog/release.hpp"
#include "results/compute/summary.hpp"

namespace countercheck {

/// How each verdict starts whose limit is not known.
inline constexpr std::string_view no_verdict = "No verdict: ";

/// "73%". It is never rounded up to a threshold that it does not reach.
std::string percent_text(double share);

/// Gives each kernel of a run its verdict. `stated` is the user's release, for results that name
/// none.
void judge_kernels(RunSummary& run, const Release& stated);

}  // namespace countercheck
