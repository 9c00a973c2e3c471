#pragma once

#include <string>
#include <vector>

#include "planning/run_tag.hpp"
#include "support/log.hpp"

namespace countercheck {

std::vector<std::string> result_files_under(const std::string& folder);

/// The files themselves, and those of the last run in each folder, each once. In a folder, only the
/// paths with `run` in them count. Throws Error for a folder that has none.
std::vector<std::string> result_files(const std::vector<std::string>& paths, const std::string& run,
                                      const Log& log);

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
