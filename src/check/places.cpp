#include "check/places.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

// As in `gpus_for`, the last one counts.
std::string_view named_gpu(const Target& target, std::string_view architecture) {
  for (auto gpu = target.gpus.rbegin(); gpu != target.gpus.rend(); ++gpu) {
    if (gpu->architecture == architecture) return gpu->name;
  }
  return {};
}

using HardwareByRelease = std::map<std::pair<Version, std::string_view>, std::set<std::string>>;

HardwareByRelease hardware_by_release(const TargetPlaces& places) {
  HardwareByRelease hardware;
  for (const TargetPlace& place : places) {
    std::set<std::string>& names = hardware[{place.version, place.release}];
    const std::string_view name = place.gpu.empty() ? place.architecture : place.gpu;
    if (!name.empty()) names.emplace(name);
  }
  return hardware;
}

}  // namespace

TargetPlace place_on(const Target& target, std::string_view architecture, const Targets& all) {
  const auto takes_any_gpu = [&](const std::shared_ptr<const Target>& other) {
    return is_targeted(*other, architecture) && named_gpu(*other, architecture).empty();
  };
  const bool names_gpu = std::none_of(all.begin(), all.end(), takes_any_gpu);
  return {architecture, names_gpu ? named_gpu(target, architecture) : "", target.release.version,
          target.release.name};
}

std::vector<std::string> architectures_of(const TargetPlaces& places) {
  std::vector<std::string> names;
  for (const TargetPlace& place : places) {
    if (!place.architecture.empty()) names.emplace_back(place.architecture);
  }
  sort_architectures(names);
  return names;
}

std::string describe_places(const TargetPlaces& some, const TargetPlaces& all) {
  struct Phrase {
    std::set<std::string> hardware;  // Empty for all that the release is checked on.
    std::vector<std::string> releases;
  };
  const HardwareByRelease of_all = hardware_by_release(all);
  std::vector<Phrase> phrases;
  for (auto& [release, hardware] : hardware_by_release(some)) {
    if (hardware == of_all.at(release)) hardware.clear();
    auto phrase = phrases.begin();
    while (phrase != phrases.end() && phrase->hardware != hardware) ++phrase;
    if (phrase == phrases.end()) phrase = phrases.insert(phrase, {hardware, {}});
    phrase->releases.emplace_back(release.second);
  }
  std::vector<std::string> texts;
  for (const auto& [hardware, releases] : phrases) {
    std::vector<std::string> parts;
    if (!hardware.empty()) parts.push_back("on " + in_prose({hardware.begin(), hardware.end()}));
    if (releases.size() < of_all.size()) parts.push_back("with " + describe_releases(releases));
    if (!parts.empty()) texts.push_back(join(parts, " "));
  }
  return join(texts, "; ");
}

}  // namespace countercheck
