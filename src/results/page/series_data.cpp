#include "results/page/series_data.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/show/figures.hpp"

namespace countercheck {
namespace {

using Points = std::vector<SampledSeries::Point>;

// Of each stretch of neighbours it keeps the lowest and the highest, so that no peak is lost.
Points thinned(const Points& points, std::size_t most) {
  if (points.size() <= most) return points;
  const auto is_lower = [](const auto& a, const auto& b) { return a.value < b.value; };
  const auto start_of = [&](std::size_t stretch) {
    return points.begin() + static_cast<std::ptrdiff_t>(stretch * points.size() / (most / 2));
  };
  Points kept;
  for (std::size_t stretch = 0; stretch < most / 2; ++stretch) {
    const auto [low, high] =
        std::minmax_element(start_of(stretch), start_of(stretch + 1), is_lower);
    kept.insert(kept.end(), {*std::min(low, high), *std::max(low, high)});
  }
  return kept;
}

std::string describe_totals(const SampledSeries& series) {
  const auto [total, mean, highest] = totals_of(series);
  return std::isnan(total)
             ? fmt::format("mean {}, highest {}", short_number(mean), short_number(highest))
             : "total " + short_number(total);
}

Json line_data(const SampledSeries& series, std::uint64_t origin, std::size_t most) {
  Json microseconds = Json::array();
  Json values = Json::array();
  for (const auto [time, value] : thinned(series.points, most)) {
    if (!std::isfinite(value)) continue;
    microseconds.push_back((time - origin) / 1000);
    values.push_back(json_number(value));
  }
  return {{"owner", owner_of(series)},
          {"text", describe_totals(series)},
          {"microseconds", std::move(microseconds)},
          {"values", std::move(values)}};
}

}  // namespace

Json activity_data(const Activity& activity) {
  constexpr std::size_t points_on_a_page = 20'000;
  const std::size_t most = std::clamp<std::size_t>(
      points_on_a_page / std::max<std::size_t>(activity.sampled.size(), 1), 20, 600);
  const Stretch stretch = stretch_of(activity);
  Json charts = Json::array();
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> places;
  bool is_thinned = false;
  for (const SampledSeries& series : activity.sampled) {
    const auto [place, is_new] = places.try_emplace({series.name, series.unit}, charts.size());
    if (is_new) {
      charts.push_back({{"name", printable(series.name)},
                        {"unit", short_unit(series.unit) +
                                     (series.kind == SampleKind::RunningTotal ? ", so far"
                                      : series.kind == SampleKind::Count ? " since the last point"
                                                                         : "")},
                        {"lines", Json::array()}});
    }
    charts[place->second]["lines"].push_back(line_data(series, stretch.start, most));
    is_thinned |= series.points.size() > most;
  }
  std::vector<std::string> remarks;
  if (is_thinned) {
    remarks.push_back(fmt::format(
        "A long series is drawn from {} of its points, with every peak. --format trace has all.",
        most));
  }
  if (const auto remark = remark_on_sizes(activity); !remark.empty()) {
    remarks.push_back(fmt::format("Note: {}.", remark));
  }
  return {{"charts", std::move(charts)},
          {"microseconds", (stretch.end - stretch.start) / 1000},
          {"rccl", activity.calls.empty() ? TableRows() : rccl_rows(activity)},
          {"remarks", remarks}};
}

}  // namespace countercheck
