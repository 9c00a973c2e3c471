#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "collect/run_tag.hpp"

namespace countercheck {

enum class ResultFormat : std::uint8_t { CsvFile, JsonFile, Database };

/// By its first bytes.
ResultFormat format_of_results(const std::string& path);

/// At any depth. Throws Error for a folder that cannot be read.
std::vector<std::string> result_files_under(const std::string& folder);

/// What a file's path says about it.
struct Naming {
  std::string pass;  ///< Its pass_N and pmc_N, padded so that they sort.
  std::string rank;  ///< Its rank_N.
  std::string rest;
  std::string place;  ///< Its folder, without those for a pass or a rank.
  std::optional<RunTag> run;
};

Naming naming_of(const std::string& path);

}  // namespace countercheck
