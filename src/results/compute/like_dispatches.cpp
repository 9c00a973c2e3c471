#include "results/compute/like_dispatches.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace countercheck {

namespace {

bool has_gap(const Series& series) {
  return !series.is_of_dispatch && std::any_of(series.values.begin(), series.values.end(),
                                               [](double value) { return std::isnan(value); });
}

Series means_of(const Series& series, const std::vector<std::size_t>& group_of_dispatch,
                std::size_t groups) {
  Series means{series.name,           series.pass,  std::vector<double>(groups),
               series.is_of_dispatch, series.width, std::vector<double>(groups * series.width)};
  std::vector<double> counts(groups);
  for (std::size_t i = 0; i < series.values.size(); ++i) {
    if (!std::isnan(series.values[i])) ++counts[group_of_dispatch[i]];
  }
  for (std::size_t i = 0; i < series.values.size(); ++i) {
    const std::size_t group = group_of_dispatch[i];
    if (counts[group] == 0) means.values[group] = no_value;
    if (std::isnan(series.values[i])) continue;
    means.values[group] += series.values[i] / counts[group];
    for (std::size_t n = 0; n < series.width; ++n) {
      means.instances[group * series.width + n] += instances_of(series, i)[n] / counts[group];
    }
  }
  return means;
}

}  // namespace

LikeDispatches like_dispatches(const Timeline& timeline) {
  LikeDispatches like;
  if (std::none_of(timeline.series.begin(), timeline.series.end(), has_gap)) return like;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::size_t> places;
  std::vector<std::size_t> group_of_dispatch;
  for (const Dispatch& dispatch : timeline.dispatches) {
    const auto [place, is_new] =
        places.try_emplace({dispatch.kernel, dispatch.grid}, like.groups.size());
    if (is_new) like.groups.push_back({group_of_dispatch.size(), 0});
    ++like.groups[place->second].count;
    group_of_dispatch.push_back(place->second);
  }
  for (const Series& series : timeline.series) {
    like.means.push_back(means_of(series, group_of_dispatch, like.groups.size()));
  }
  return like;
}

}  // namespace countercheck
