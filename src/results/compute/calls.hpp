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
  std::uint64_t total = 0;
  std::uint64_t least = 0;
  std::uint64_t lower_quartile = 0;
  std::uint64_t median = 0;
  std::uint64_t upper_quartile = 0;
  std::uint64_t most = 0;
};

struct Calls {
  CallTimes times;
  /// By the grid in threads, since another grid is mostly another size of problem. 0 is an unknown
  /// one.
  std::map<std::uint64_t, CallTimes> by_grid;
  double share_of_short = 0;  ///< Of the time: that in calls too short to be judged by their rates.
  /// The time by which each process's first call is longer than its like, where that is much.
  std::uint64_t warm_up = 0;
  /// Of the calls that are launched alike, and together take the most time:
  std::uint64_t usual_grid = 0;
  Resources usual_resources;
};

/// Gathers one kernel's dispatches.
class CallCollector {
 public:
  /// `timeline` tells one process on one GPU from the next.
  void add(const Dispatch& dispatch, const Timeline& timeline);
  Calls finish();

 private:
  struct Alike {
    Resources resources;
    std::size_t count = 0;
    std::uint64_t total = 0;
    std::vector<std::uint64_t> times{};
    std::size_t firsts = 0;
    std::uint64_t total_of_firsts = 0;
  };
  /// By grid, workgroup size and LDS.
  std::map<std::tuple<std::uint64_t, Resources::Figure, Resources::Figure>, Alike> launches_;
  const Timeline* last_timeline_ = nullptr;
};

}  // namespace countercheck
