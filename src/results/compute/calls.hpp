// How long a kernel's calls take, and how they are launched.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "results/read/timeline.hpp"

namespace countercheck {

/// In nanoseconds, over the calls that have a time. All are 0 if none has.
struct CallTimes {
  std::size_t count = 0;
  std::uint64_t median = 0;
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  /// The width of the middle half of the calls, as a share of the median. Each call is held against
  /// those with its own grid, since another size of problem is no noise.
  double spread = 0;
  std::uint64_t first = 0;
  double share_of_short = 0;  ///< Of the time: that in calls too short to be judged by their rates.
};

struct Calls {
  CallTimes times;
  std::map<std::uint64_t, std::size_t> grids;  ///< How many calls have each, in threads.
  /// Of the calls that are launched alike, and together take the most time:
  std::uint64_t usual_grid = 0;
  Resources usual_resources;
};

/// Gathers one kernel's dispatches.
class CallCollector {
 public:
  void add(const Dispatch& dispatch);
  Calls finish();

 private:
  struct Alike {
    Resources resources;
    std::size_t count = 0;
    std::uint64_t total = 0;
    std::vector<std::uint64_t> times{};
  };
  /// By grid, workgroup size and LDS.
  std::map<std::tuple<std::uint64_t, Resources::Figure, Resources::Figure>, Alike> launches_;
  std::uint64_t first_ = 0;
};

}  // namespace countercheck
