// --fix and --diff. Each file is fixed on its own, under its own settings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/check_files.hpp"

namespace countercheck {

enum class FixMode : std::uint8_t { Apply, Diff };

struct FixedFile {
  std::string name;
  std::size_t count;  ///< Of findings.
};

struct FixOutcome {
  Report report;                 ///< With FixMode::Apply, on the fixed texts.
  std::vector<FixedFile> fixed;  ///< With FixMode::Diff, those that would be.

  // With FixMode::Apply:
  bool all_written = true;
  std::optional<std::string> standard_input;  ///< Its text, fixed or not.

  // With FixMode::Diff:
  std::string diff;
  std::size_t errors_after_fixes = 0;
};

/// Fixes the files that the request names. Throws Error on a wrong option or configuration, before
/// any file is changed.
FixOutcome fix_files(CheckRequest request, const Preferences& preferences, FixMode mode,
                     FixChoice choice);

}  // namespace countercheck
