// Where a finding holds, as data and in words.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/catalog/target.hpp"

namespace countercheck {

/// One architecture of one target. Its texts belong to the target or to a finding.
struct TargetPlace {
  std::string_view architecture;  ///< Empty for none in particular.
  std::string_view gpu;           ///< Empty for all of the architecture's.
  Version version = 0;
  std::string_view release;
};

inline bool operator<(const TargetPlace& a, const TargetPlace& b) {
  return std::tie(a.version, a.release, a.architecture, a.gpu) <
         std::tie(b.version, b.release, b.architecture, b.gpu);
}

using TargetPlaces = std::set<TargetPlace>;

/// `all` are the targets of the check. It tells GPUs apart only where each of them names one.
TargetPlace place_on(const Target& target, std::string_view architecture, const Targets& all);

/// Sorted, and each once.
std::vector<std::string> architectures_of(const TargetPlaces& places);

/// Sets some places apart from the rest of `all`: "on MI300A with ROCm 7.0; with ROCm 7.2". It
/// names GPUs and releases only where they differ, so it is empty for all of them.
std::string describe_places(const TargetPlaces& some, const TargetPlaces& all);

}  // namespace countercheck
