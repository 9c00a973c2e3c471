#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "collect/run_record.hpp"
#include "results/group/paths.hpp"

namespace countercheck {

struct FoundFile {
  std::string path;      ///< As the user would write it.
  std::string absolute;  ///< Links stay as they are.
  std::string argument;  ///< The folder that the user named; empty if they named the file.
  PathParts parts{};     ///< Of the path below the folder that holds all files.

  bool is_from_run = false;  ///< The members below are only for a file from `countercheck run`.
  RunTag tag{};
  PlaceOfRun place{};
  std::shared_ptr<const RunRecord> record{};  ///< 0.2.0 wrote none.
  /// Its launch among those of its pass and folder: 0 for the last, 1 for the one before, and -1
  /// for a still later one, of which the lowest rank has nothing.
  int turn = 0;
  bool has_later_record = false;  ///< Its pass and rank were started again.
};

/// What the ranks of one launch share; empty if it is not known.
inline std::string launch_id_of(const FoundFile& file) {
  const std::optional<Rank> rank = file.record ? file.record->rank : std::nullopt;
  return rank ? rank->launch : "";
}

/// A hash of the command line; empty if it is not known.
inline std::string application_of(const FoundFile& file) {
  return file.record ? file.record->application : "";
}

/// What `run` was given with -d and -o.
inline std::pair<std::string, std::string> output_of(const FoundFile& file) {
  return {file.place.folder, file.record ? file.record->name : ""};
}

/// How many ranks its launch had; 0 if that is not known.
inline std::uint64_t rank_count_of(const FoundFile& file) {
  if (!file.parts.rank) return 1;
  const std::optional<Rank> rank = file.record ? file.record->rank : std::nullopt;
  return rank ? rank->count : 0;
}

/// The files themselves, and those in each folder but for earlier launches of `run`. Each is there
/// once, and they are sorted. In a folder, only the paths with `run` in them count. Throws Error
/// for a folder that has none.
std::vector<FoundFile> result_files(const std::vector<std::string>& paths, const std::string& run,
                                    const Log& log);

}  // namespace countercheck
