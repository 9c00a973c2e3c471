#pragma once

#include <vector>

#include "check/finish.hpp"

namespace countercheck {

/// Drops the findings that a `# countercheck: ignore[rule-id]` comment covers. The first use gains
/// a finding for each comment that is wrong, or that covers nothing in any use or on any target.
void apply_ignores(const FileFacts& file, std::vector<Judgement>& uses);

}  // namespace countercheck
