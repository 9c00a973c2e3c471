#include "model/catalog/stand_ins.hpp"

#include "base/patterns.hpp"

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
    if (covers(row.releases, oldest) && covers(row.releases, release.version) &&
        fits_any(architecture, row.architectures)) {
      found.push_back(row);
    }
  }
  return found;
}

}  // namespace countercheck
