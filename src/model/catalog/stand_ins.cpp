#include "model/catalog/stand_ins.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace countercheck {

namespace {

constexpr StandIn stand_ins_row(std::string_view metric, std::string_view counter,
                                std::string_view factor, std::string_view architectures,
                                std::string_view range) {
  return {metric, counter, number_field(factor), architectures, range_field(range)};
}

constexpr StandIn stand_in_rows[] = {
#include "stand_ins.inc"
};

}  // namespace

std::vector<StandIn> stand_ins_on(std::string_view architecture, const Release& release) {
  const Version oldest = is_known(release) ? release.version : known_releases().front().version;
  std::vector<StandIn> found;
  for (const StandIn& row : stand_in_rows) {
    const auto patterns = split(row.architectures);
    const auto matches = [&](std::string_view pattern) {
      return matches_pattern(architecture, pattern);
    };
    if (covers(row.releases, oldest) && covers(row.releases, release.version) &&
        std::any_of(patterns.begin(), patterns.end(), matches)) {
      found.push_back(row);
    }
  }
  return found;
}

}  // namespace countercheck
