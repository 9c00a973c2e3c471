#pragma once

#include <string>
#include <vector>

#include "planning/run_tag.hpp"
#include "support/log.hpp"

namespace countercheck {

/// The files themselves, and those of the last run in each folder, each once. Throws Error for a
/// folder that has none.
std::vector<std::string> result_files(const std::vector<std::string>& paths, const Log& log);

bool is_database(const std::string& path);

/// What a file's path says about it.
struct Naming {
  std::string pass;  ///< Its pass_N and pmc_N, padded so that they sort.
  std::string rank;  ///< Its rank_N.
  std::string rest;
  std::optional<RunTag> run;
};

Naming naming_of(const std::string& path);

}  // namespace countercheck
