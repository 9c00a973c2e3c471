#pragma once

#include <set>
#include <string>

namespace countercheck {

/// The files and folders below a folder that git ignores, relative to it. None outside of a
/// repository, and none without git.
std::set<std::string> ignored_by_git(const std::string& folder);

}  // namespace countercheck
