#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/input/input.hpp"

namespace countercheck {

inline constexpr std::string_view nothing_to_check =
    "found no counter definitions, lists or job scripts to check";

enum class FixMode : std::uint8_t { None, Apply, Diff };

struct CheckRequest {
  std::vector<std::string> paths;                ///< Files and folders; "-" is standard input.
  std::vector<std::vector<std::string>> passes;  ///< The names of each --pmc.
  std::function<NamedText()> read_standard_input;
  bool only_counter_files = false;  ///< Always so within a folder.
  FixMode fix = FixMode::None;
  /// Told of each file that cannot be read or written. The others are still checked.
  std::function<void(const Error&)> on_failure;
};

struct FixedFile {
  std::string name;
  std::size_t count;  ///< Of findings.
};

struct CheckOutcome {
  Report report;                 ///< With FixMode::Apply, on the fixed texts.
  std::vector<FixedFile> fixed;  ///< With FixMode::Diff, those that would be.
  bool all_written = true;
  std::optional<std::string> standard_input;  ///< With FixMode::Apply: its text, fixed or not.
  // With FixMode::Diff:
  std::string diff;
  std::size_t errors_after_fixes = 0;
};

/// Checks each file with the configuration above it. Throws Error on a wrong option or
/// configuration, before any file is changed.
CheckOutcome check_files(const CheckRequest& request, const Preferences& preferences);

}  // namespace countercheck
