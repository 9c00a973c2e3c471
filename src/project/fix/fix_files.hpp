// Fixing several files in memory. Some may name others, so that a fix in one changes what is found
// in another.
#pragma once

#include <cstddef>
#include <vector>

#include "check/fix/fix.hpp"
#include "project/check_together.hpp"

namespace countercheck {

struct FixedFiles {
  std::vector<Fixed> texts;  ///< One for each file.
  Report before;             ///< On the texts as they came.
  std::size_t errors_left = 0;
};

/// Applies the safe fixes that `check_together` reports, until none of the files has one left.
FixedFiles settle_fixes(std::vector<FileToCheck> files);

}  // namespace countercheck
