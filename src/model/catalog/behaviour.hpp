#pragma once

#include <cstdint>
#include <string>

#include "model/catalog/release.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// What the profiler does in only some releases. data/behaviours.tsv explains each, in this order.
enum class Behaviour : std::uint8_t {
  NameKeyedFormat,
  ExtraFile,
  Dimensions,
  OneIndex,
  EnginesPerXcc,
  DuplicatesStop,
  ConflictsStop,
  Validates,
  MetricsPathIsOneFolder,
  PmcGroups,
  NestedPmc,
  SkipsJobsWithoutPmc,
  PassForEachPmc,
  CommentedPmcRuns,
  TextEnding,
};

ReleaseRange releases_with(Behaviour behaviour);

inline bool has(const Release& release, Behaviour behaviour) {
  return covers(releases_with(behaviour), release.version);
}

/// "7.12", for "from ROCm 7.12 on".
inline std::string since(Behaviour behaviour) {
  return version_name(releases_with(behaviour).first);
}

/// The format of definitions that a release reads.
DefinitionFormat format_of(const Release& release);

Release newest_release_reading(DefinitionFormat format);

}  // namespace countercheck
