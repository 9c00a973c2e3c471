#include "model/catalog/behaviour.hpp"

namespace countercheck {
namespace {

struct BehaviourRow {
  Behaviour behaviour;
  ReleaseRange releases;
};

constexpr std::string_view behaviour_names =
    "name-keyed-format extra-file dimensions one-index engines-per-xcc duplicates-stop "
    "conflicts-stop validates metrics-path-is-one-folder pmc-groups nested-pmc "
    "skips-jobs-without-pmc pass-for-each-pmc commented-pmc-runs text-ending";

constexpr BehaviourRow behaviours_row(std::string_view name, std::string_view releases,
                                      std::string_view /*meaning*/) {
  return {choice_field<Behaviour>(name, behaviour_names), range_field(releases)};
}

constexpr BehaviourRow behaviours[] = {
#include "behaviours.inc"
};

}  // namespace

ReleaseRange releases_with(Behaviour behaviour) {
  for (const BehaviourRow& known : behaviours) {
    if (known.behaviour == behaviour) return known.releases;
  }
  return {};
}

DefinitionFormat format_of(const Release& release) {
  return has(release, Behaviour::NameKeyedFormat) ? DefinitionFormat::NameKeyed
                                                  : DefinitionFormat::Sdk;
}

Release newest_release_reading(DefinitionFormat format) {
  if (format != DefinitionFormat::NameKeyed) return latest_release();
  return require_release(version_name(releases_with(Behaviour::NameKeyedFormat).last));
}

}  // namespace countercheck
