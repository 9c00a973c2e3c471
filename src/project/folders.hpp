#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace countercheck {

/// The files in and below a folder that may be definitions, lists or scripts, sorted. It
/// skips hidden files and folders, build folders, links to folders, and what git ignores or
/// `is_excluded` holds for. `on_failure` is told of each folder that cannot be read, with the
/// cause.
std::vector<std::string> candidate_files(
    const std::string& folder, const std::function<bool(const std::string& path)>& is_excluded,
    const std::function<void(const std::string& path, const Error& error)>& on_failure);

}  // namespace countercheck
