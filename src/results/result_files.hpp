#pragma once

#include <string>
#include <vector>

namespace countercheck {

/// The files themselves, and those of results in the folders, each once. Throws Error for a folder
/// that has none.
std::vector<std::string> result_files(const std::vector<std::string>& paths);

bool is_database(const std::string& path);

/// What a file's path says about it.
struct Naming {
  std::string pass;  ///< Its pass_N and pmc_N, padded so that they sort.
  std::string rank;  ///< Its rank_N.
  std::string rest;
};

Naming naming_of(const std::string& path);

}  // namespace countercheck
