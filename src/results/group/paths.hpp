// What the path of a result file says about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace countercheck {

/// Of "v2/pmc_1/node7/rank_3_4711_counter_collection.csv".
struct PathParts {
  std::string folder;  ///< "v2/": all above the first folder of a pass or a rank.
  std::string below;   ///< "node7/": the other folders, without those.
  std::string
      pass;  ///< From pmc_N or pass_N, as a folder or in the name. Padded, so that it sorts.
  std::optional<std::uint64_t> rank;
  bool has_pass_folder = false;
  bool has_first_numbers =
      false;  ///< Its pass is counted from 1, and is not named by a date or a job.
};

PathParts parts_of(std::string_view path);

/// The folder that `run` was given with -d, and the pass below it.
struct PlaceOfRun {
  std::string folder;
  std::uint64_t pass = 0;  ///< 0 if the file has been moved out of its pass_N.
};

PlaceOfRun place_of_run(std::string_view path);

/// "v2/node7/4711": what is the same for a process in each pass, if its id is.
std::string name_of_process(const std::string& path);

/// "node/" for "node7/": the hosts of one job mostly differ in their numbers alone.
std::string without_host_number(std::string folder);

/// How many words, between '/' and '_', the two start with alike.
std::size_t common_words(std::string_view a, std::string_view b);

}  // namespace countercheck
