#include "results/group/join.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/read/agent_files.hpp"

namespace countercheck {
namespace {

// For each dispatch of the first pass, its place in the later one.
std::vector<std::uint32_t> match_dispatches(const Timeline& first, const Timeline& later,
                                            const KernelNames& kernels) {
  std::vector<std::vector<std::uint32_t>> places(kernels.size());
  for (auto i = static_cast<std::uint32_t>(later.dispatches.size()); i-- > 0;) {
    places[later.dispatches[i].kernel].push_back(i);
  }
  const auto fail = [&](std::uint32_t kernel) {
    const auto runs = [&](const Timeline& timeline) {
      const auto& all = timeline.dispatches;
      const auto number = std::count_if(all.begin(), all.end(),
                                        [&](const Dispatch& one) { return one.kernel == kernel; });
      return fmt::format("{} in '{}'", pluralize(static_cast<std::size_t>(number), "time"),
                         printable(timeline.path));
    };
    return CannotCompute{
        fmt::format("the passes ran different kernels: {} ran {}, and {}", quote(kernels[kernel]),
                    runs(first), runs(later)),
        "keep to the kernels that agree with --kernel, or evaluate each pass on its own"};
  };
  std::vector<std::uint32_t> order;
  order.reserve(first.dispatches.size());
  for (const Dispatch& dispatch : first.dispatches) {
    if (places[dispatch.kernel].empty()) throw fail(dispatch.kernel);
    order.push_back(places[dispatch.kernel].back());
    places[dispatch.kernel].pop_back();
    const Dispatch& other = later.dispatches[order.back()];
    if (dispatch.grid == other.grid || dispatch.grid == 0 || other.grid == 0) continue;
    throw CannotCompute{
        fmt::format(
            "the passes launched {} with different grid sizes: dispatch {} in '{}', and {} in '{}'",
            quote(kernels[dispatch.kernel]), dispatch.id, printable(first.path), other.id,
            printable(later.path)),
        "keep to the kernels that agree with --kernel, or evaluate each pass on its own"};
  }
  for (std::uint32_t kernel = 0; kernel < places.size(); ++kernel) {
    if (!places[kernel].empty()) throw fail(kernel);
  }
  if (!first.possible_gpus.empty() && !later.possible_gpus.empty() &&
      !is_same_kind(first.possible_gpus.front(), later.possible_gpus.front())) {
    throw CannotCompute{fmt::format("'{}' and '{}' come from different kinds of GPU",
                                    printable(first.path), printable(later.path)),
                        "evaluate each on its own"};
  }
  return order;
}

void require_same_ranks(const Launch& one, const Launch& other) {
  std::set<std::string_view> ranks;
  for (const RecordedProcess* process : other) ranks.insert(process->naming.rank);
  for (const RecordedProcess* process : one) {
    const std::string& rank = process->naming.rank;
    if (rank.empty() || ranks.count(rank) > 0 || ranks.count("") > 0) continue;
    throw CannotCompute{fmt::format("{} is missing from the pass of '{}'", rank,
                                    printable(other.front()->file.path)),
                        "run that pass again, or evaluate each pass on its own"};
  }
}

struct Match {
  Timeline* first;
  Timeline* later;
  std::vector<std::uint32_t> order;
};

std::vector<Match> match_timelines(Launch first, Launch later, const KernelNames& kernels) {
  const auto fail = [&](const char* what) {
    return CannotCompute{
        fmt::format("the {} of the passes cannot be matched, as in '{}' and '{}'", what,
                    printable(first.front()->file.path), printable(later.front()->file.path)),
        "each pass needs as many processes, on the same GPUs; or evaluate each pass on its own"};
  };
  require_same_ranks(first, later);
  require_same_ranks(later, first);
  if (first.size() != later.size()) throw fail("processes");
  const auto same_name = [](const RecordedProcess* a, const RecordedProcess* b) {
    return a->name == b->name;
  };
  if (!std::equal(first.begin(), first.end(), later.begin(), same_name)) {
    std::sort(first.begin(), first.end(), is_earlier_worker);
    std::sort(later.begin(), later.end(), is_earlier_worker);
  }

  std::vector<Match> matches;
  for (std::size_t p = 0; p < first.size(); ++p) {
    std::vector<Timeline>& own = first[p]->timelines;
    std::vector<Timeline>& other = later[p]->timelines;
    const auto same_agent = [](const Timeline& a, const Timeline& b) { return a.agent == b.agent; };
    if (!std::equal(own.begin(), own.end(), other.begin(), other.end(), same_agent)) {
      throw fail("GPUs");
    }
    for (std::size_t t = 0; t < own.size(); ++t) {
      matches.push_back({&own[t], &other[t], match_dispatches(own[t], other[t], kernels)});
    }
  }
  return matches;
}

}  // namespace

void join_passes(const Launch& first, const Launch& later, const KernelNames& kernels) {
  for (const auto& [into, from, order] : match_timelines(first, later, kernels)) {
    if (into->possible_gpus.empty()) into->possible_gpus = from->possible_gpus;
    std::uint32_t passes = 0;
    for (const Series& series : into->series) passes = std::max(passes, series.pass + 1);
    for (Series& series : from->series) {
      keep_dispatches(series, order);
      series.pass += passes;
      into->series.push_back(std::move(series));
    }
  }
}

}  // namespace countercheck
