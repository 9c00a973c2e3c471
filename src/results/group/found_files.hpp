#pragma once

#include <string>
#include <vector>

#include "base/log.hpp"
#include "collect/result_files.hpp"

namespace countercheck {

struct FoundFile {
  std::string path;
  std::string folder;  ///< The one that the user named; empty if they named the file.
};

/// The files themselves, and those of the last run in each folder, each once. In a folder, only the
/// paths with `run` in them count. Throws Error for a folder that has none.
std::vector<FoundFile> result_files(const std::vector<std::string>& paths, const std::string& run,
                                    const Log& log);

}  // namespace countercheck
