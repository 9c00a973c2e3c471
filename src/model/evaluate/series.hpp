#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "model/catalog/shape.hpp"

namespace countercheck {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// One counter of one pass.
struct Series {
  std::string name;
  std::uint32_t pass = 0;
  std::vector<double> values;   ///< For each dispatch, the sum of its instances, or `no_value`.
  bool is_of_dispatch = false;  ///< No counter, but one of `dispatch_values`.
  std::uint32_t width = 0;      ///< The instances of each dispatch; 0 if the file has only sums.
  std::vector<double> instances{};
  /// Their coordinates. Set once it is certain that they fit the counter on its GPU.
  std::optional<Shape> shape{};
  bool has_other_count = false;  ///< They are more or fewer than the GPU should have.
};

inline const double* instances_of(const Series& series, std::size_t dispatch) {
  return &series.instances[dispatch * series.width];
}

}  // namespace countercheck
