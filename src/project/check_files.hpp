#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "model/input/input.hpp"
#include "project/uses.hpp"

namespace countercheck {

inline constexpr std::string_view nothing_to_check =
    "found no counter definitions, lists or job scripts to check";

struct CheckRequest {
  std::vector<std::string> paths;                ///< Files and folders.
  std::optional<NamedText> standard_input;       ///< It stands for the file that it is named after.
  std::vector<std::vector<std::string>> passes;  ///< The names of each --pmc.
  bool only_counter_files = false;               ///< Always so within a folder.
  /// Told of each file that cannot be read or written. The others are still checked.
  std::function<void(const Error&)> on_failure;
};

/// What a request names, and all that this leads to.
struct Project {
  std::vector<UsedFile> files;
  std::vector<std::string> unreadable;
};

/// From the absolute path of a file to the text that stands in for it.
using NewTexts = std::map<std::string, std::string>;

/// Each file gets the configuration above it. Throws Error on a wrong option or configuration.
Project read_project(const CheckRequest& request, SettingsFinder& finder,
                     const NewTexts& new_texts = {});

Report check_project(const Project& project);

/// Both of them.
Report check_files(const CheckRequest& request, const Preferences& preferences);

}  // namespace countercheck
