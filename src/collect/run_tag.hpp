#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace countercheck {

/// What `run` puts into the name of each result file, as in "run_1798278312345_5e1c09ab". Stored
/// results have it, so it must never change.
struct RunTag {
  std::uint64_t started = 0;  ///< In milliseconds since 1970. Each rank has its own.
  std::string plan;           ///< A hash that the files of one run share.
  /// The process ran only one pass or one rank. The name then has "part" in place of "run".
  bool is_part = false;
};

std::string text_of(const RunTag& tag);

/// Nothing if the name has none.
std::optional<RunTag> find_run_tag(std::string_view file_name);

}  // namespace countercheck
