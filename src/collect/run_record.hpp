// What `run` knows of its results, and their files do not say. Each rank writes a file of its own
// for each pass, so there is no race.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "collect/ranks.hpp"
#include "collect/run_tag.hpp"
#include "model/catalog/gpu.hpp"

namespace countercheck {

struct RecordedFile {
  std::string name;
  std::string text;
};

struct RunRecord {
  RunTag tag;
  std::uint64_t pass = 1;
  std::vector<std::uint64_t> passes{};  ///< All of the plan that collect counters.
  std::optional<Rank> rank{};
  std::string name{};         ///< From -o.
  std::string folders{};      ///< A hash of where all passes go.
  std::string application{};  ///< A hash of its command line.
  std::string release{};      ///< Empty if it was not known.
  std::optional<Gpu> gpu{};
  std::vector<RecordedFile> definitions{};  ///< Only rank 0 has them.
};

inline constexpr std::string_view record_prefix = "countercheck_pass_";

/// "countercheck_pass_2_rank_3_", which the records of all launches of that pass and rank start
/// with.
std::string start_of_record_name(std::uint64_t pass, std::optional<std::uint64_t> rank);

std::string file_name_of(const RunRecord& record);

std::string text_of(const RunRecord& record);

/// Throws Error.
RunRecord read_run_record(const std::string& path);

}  // namespace countercheck
