#pragma once

#include <string>

#include "expression/dimension.hpp"

namespace countercheck {

/// The dimensions of a value, and the number of its records.
struct Shape {
  std::array<std::uint32_t, dimension_names.size()> sizes{};  ///< 0 where it lacks the dimension.
  /// The product of the sizes, except for a few blocks and after a select of several indices.
  std::uint32_t records = 1;

  std::uint32_t operator[](Dimension dimension) const {
    return sizes[static_cast<std::size_t>(dimension)];
  }
  std::uint32_t& operator[](Dimension dimension) {
    return sizes[static_cast<std::size_t>(dimension)];
  }
};

inline constexpr std::array<Dimension, dimension_names.size()> all_dimensions = {
    Dimension::Xcc,          Dimension::Aid,         Dimension::Agent, Dimension::Instance,
    Dimension::ShaderEngine, Dimension::ShaderArray, Dimension::Wgp};

/// One record, which the profiler lists as INSTANCE=1.
Shape scalar_shape();

std::size_t rank_of(const Shape& shape);
std::uint32_t product_of_sizes(const Shape& shape);

/// Whether records in the same order have the same coordinates; sizes of 1 make no difference.
bool same_coordinates(const Shape& a, const Shape& b);

/// "8 XCC x 16 INSTANCE", or without `with_sizes`, "XCC x INSTANCE".
std::string describe(const Shape& shape, bool with_sizes = true);

}  // namespace countercheck
