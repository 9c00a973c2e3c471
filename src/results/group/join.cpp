#include "results/group/join.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "results/read/agent_files.hpp"

namespace countercheck {
namespace {

// For each dispatch of the first pass, its place in the later one. A trace may have further
// kernels, since the profiler's filter is only for counters.
std::vector<std::uint32_t> match_dispatches(const Timeline& first, const Timeline& later,
                                            const KernelNames& kernels, bool is_later_a_trace) {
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
  for (const Dispatch& dispatch : (is_later_a_trace ? first : later).dispatches) {
    if (!places[dispatch.kernel].empty()) throw fail(dispatch.kernel);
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
  std::set<std::optional<std::uint64_t>> ranks;
  for (const RecordedProcess* process : other) ranks.insert(process->file->parts.rank);
  for (const RecordedProcess* process : one) {
    const auto rank = process->file->parts.rank;
    if (!rank || ranks.count(rank) > 0 || ranks.count(std::nullopt) > 0) continue;
    throw CannotCompute{fmt::format("rank_{} is missing from the pass of '{}'", *rank,
                                    printable(first_file_of(other).path)),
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
                    printable(first.front()->file->path), printable(later.front()->file->path)),
        "each pass needs as many processes, on the same GPUs; or evaluate each pass on its own"};
  };
  const bool is_later_a_trace = is_trace(later);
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
    // A batch system may give each launch another GPU.
    const bool has_one_gpu = own.size() == 1 && other.size() == 1;
    if (!has_one_gpu &&
        !std::equal(own.begin(), own.end(), other.begin(), other.end(), same_agent)) {
      throw fail("GPUs");
    }
    for (std::size_t t = 0; t < own.size(); ++t) {
      matches.push_back(
          {&own[t], &other[t], match_dispatches(own[t], other[t], kernels, is_later_a_trace)});
    }
  }
  return matches;
}

void take_what_is_not_known(Timeline& into, const Timeline& from,
                            const std::vector<std::uint32_t>& order) {
  if (into.possible_gpus.empty()) into.possible_gpus = from.possible_gpus;
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (const auto figure :
         {&Resources::workgroup, &Resources::vgprs, &Resources::accum_vgprs, &Resources::lds_bytes,
          &Resources::scratch_bytes, &Resources::sgprs}) {
      Resources::Figure& own = into.dispatches[i].resources.*figure;
      if (own == Resources::unknown) own = from.dispatches[order[i]].resources.*figure;
    }
  }
}

void copy_times(Timeline& into, const Timeline& from, const std::vector<std::uint32_t>& order,
                std::uint32_t pass) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    into.dispatches[i].start = from.dispatches[order[i]].start;
    into.dispatches[i].end = from.dispatches[order[i]].end;
  }
  use_times_of_dispatches(into, pass);
}

std::uint32_t passes_in(const Timeline& timeline) {
  std::uint32_t passes = 0;
  for (const Series& series : timeline.series) passes = std::max(passes, series.pass + 1);
  return passes;
}

}  // namespace

void join_passes(const Launch& first, const Launch& later, const KernelNames& kernels) {
  for (const auto& [into, from, order] : match_timelines(first, later, kernels)) {
    take_what_is_not_known(*into, *from, order);
    const std::uint32_t passes = passes_in(*into);
    if (!has_times(*into) && has_times(*from)) copy_times(*into, *from, order, passes);
    for (Series& series : from->series) {
      keep_dispatches(series, order);
      series.pass += passes;
      if (series.is_of_dispatch && series.name == duration_name) series.name = own_duration_name;
      into->series.push_back(std::move(series));
    }
  }
}

std::size_t take_times(const Launch& first, const Launch& trace, const KernelNames& kernels) {
  std::size_t left_out = 0;
  for (const auto& [into, from, order] : match_timelines(first, trace, kernels)) {
    take_what_is_not_known(*into, *from, order);
    if (has_times(*from)) copy_times(*into, *from, order, passes_in(*into));
    left_out += from->dispatches.size() - order.size();
  }
  return left_out;
}

std::size_t take_own_trace(RecordedProcess& process, const RecordedProcess& trace) {
  std::size_t left_out = 0;
  for (const Timeline& from : trace.timelines) {
    left_out += from.dispatches.size();
    std::unordered_map<std::uint64_t, std::uint32_t> places;
    for (std::uint32_t i = 0; i < from.dispatches.size(); ++i) {
      places.emplace(from.dispatches[i].id, i);
    }
    for (Timeline& into : process.timelines) {
      std::vector<std::uint32_t> order;
      for (const Dispatch& dispatch : into.dispatches) {
        const auto place = places.find(dispatch.id);
        if (place == places.end() || from.dispatches[place->second].kernel != dispatch.kernel) {
          break;
        }
        order.push_back(place->second);
      }
      if (order.size() != into.dispatches.size()) continue;
      take_what_is_not_known(into, from, order);
      if (!has_times(into)) copy_times(into, from, order, 0);
      left_out -= std::min(left_out, order.size());
    }
  }
  return left_out;
}

}  // namespace countercheck
