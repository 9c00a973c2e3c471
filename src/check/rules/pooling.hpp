#pragma once

#include "check/rules/rewrites.hpp"

namespace countercheck {

/// The arithmetic under the node `root`, with each of its operands reduced to one value in the way
/// that suits it. Nothing if that might not be what its author means.
std::optional<std::string> pool(const FaultyFormula& faulty, std::uint32_t root);

}  // namespace countercheck
