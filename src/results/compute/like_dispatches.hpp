// With `pmc_groups`, each dispatch has only one group of counters. A ratio of two groups then
// follows only from the means of the dispatches that are alike: of one kernel, with one grid.
#pragma once

#include <vector>

#include "results/read/timeline.hpp"

namespace countercheck {

struct LikeDispatches {
  struct Group {
    std::size_t first;  ///< The place of one of them.
    std::size_t count;
  };

  std::vector<Group> groups;
  std::vector<Series> means;  ///< As the timeline's series, with a value for each group.
};

/// Empty if no counter has a gap.
LikeDispatches like_dispatches(const Timeline& timeline);

}  // namespace countercheck
