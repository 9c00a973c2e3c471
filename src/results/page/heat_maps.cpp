#include "results/page/heat_maps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

// Those with several values. None if the records have no known coordinates.
std::vector<Dimension> axes_of_map(const Shape& shape) {
  std::vector<Dimension> axes;
  if (shape.records != product_of_sizes(shape)) return axes;
  for (const Dimension axis : dimensions_of(shape)) {
    if (shape[axis] > 1) axes.push_back(axis);
  }
  return axes;
}

std::string describe_highest(const InstanceTotals& instances, const std::vector<Dimension>& axes) {
  const auto& [shape, totals] = instances;
  const auto [least, most] = std::minmax_element(totals.begin(), totals.end());
  if (*least == *most) return fmt::format("Each has {}.", short_number(*most));
  const auto record =
      static_cast<std::size_t>(std::find(totals.begin(), totals.end(), *most) - totals.begin());
  std::vector<std::string> place;
  place.reserve(axes.size());
  for (const Dimension axis : axes) {
    place.push_back(
        fmt::format("{} {}", short_name_of(axis), coordinate_of(shape, axes, record, axis)));
  }
  const double mean =
      std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(totals.size());
  return fmt::format("Highest: {}, with {}, or {:.2f} times the mean. The lowest has {}.",
                     place.empty() ? fmt::format("record {}", record) : join(place),
                     short_number(*most), *most / mean, short_number(*least));
}

// The first of several axes gives the rows, and the others the columns.
Json heat_map_data(const std::string& counter, const InstanceTotals& instances) {
  const auto& [shape, totals] = instances;
  const std::vector<Dimension> axes = axes_of_map(shape);
  const bool has_rows = axes.size() > 1;
  const std::vector<Dimension> across(axes.begin() + (has_rows ? 1 : 0), axes.end());
  std::vector<std::string> names;
  names.reserve(across.size());
  for (const Dimension axis : across) names.emplace_back(short_name_of(axis));
  std::vector<std::string> columns;
  for (std::size_t i = 0; i < totals.size() / (has_rows ? shape[axes.front()] : 1); ++i) {
    std::vector<std::string> indices;
    indices.reserve(across.size());
    for (const Dimension axis : across) {
      indices.push_back(std::to_string(coordinate_of(shape, axes, i, axis)));
    }
    columns.push_back(across.empty() ? std::to_string(i) : join(indices, "/"));
  }
  const auto most = std::max_element(totals.begin(), totals.end());
  const bool is_even = *most == *std::min_element(totals.begin(), totals.end());
  std::vector<std::string> values;
  std::string shades;
  for (const double total : totals) {
    values.push_back(short_number(total));
    shades +=
        std::to_string(total > 0 && std::isfinite(*most) ? std::lround(9 * total / *most) : 0);
  }
  return {{"counter", printable(counter)},
          {"rowAxis", has_rows ? short_name_of(axes.front()) : ""},
          {"columnAxis", names.empty() ? "record" : join(names, "/")},
          {"columns", join(columns, "|")},
          {"values", join(values, "|")},
          {"shades", shades},
          {"highest", is_even ? Json() : Json(most - totals.begin())},
          {"text", describe_highest(instances, axes)}};
}

}  // namespace

Json heat_maps_data(const KernelSummary& kernel) {
  Json maps = Json::array();
  for (const auto& [counter, instances] : kernel.instances) {
    maps.push_back(heat_map_data(counter, instances));
  }
  return maps;
}

}  // namespace countercheck
