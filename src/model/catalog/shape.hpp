#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/expression/dimension.hpp"

namespace countercheck {

/// The dimensions of a value, and the number of its records.
struct Shape {
  std::array<std::uint32_t, dimension_count> sizes{};  ///< 0 where it lacks the dimension.
  /// The product of the sizes, except for a few blocks and after a select of several indices.
  std::uint32_t records = 1;
  /// False on an architecture with no known GPU. The numbers then tell only which dimensions there
  /// are and which have several values.
  bool sized = true;

  std::uint32_t operator[](Dimension dimension) const {
    return sizes[static_cast<std::size_t>(dimension)];
  }
  std::uint32_t& operator[](Dimension dimension) {
    return sizes[static_cast<std::size_t>(dimension)];
  }
};

inline constexpr std::array<Dimension, dimension_count> all_dimensions = {
    Dimension::Xcc,          Dimension::Aid,         Dimension::Agent, Dimension::Instance,
    Dimension::ShaderEngine, Dimension::ShaderArray, Dimension::Wgp};

/// One record, which the profiler lists as INSTANCE=1.
Shape scalar_shape();

std::size_t rank_of(const Shape& shape);
std::uint32_t product_of_sizes(const Shape& shape);

/// Whether records in the same order have the same coordinates; sizes of 1 make no difference.
bool same_coordinates(const Shape& a, const Shape& b);

/// Whether its numbers may be shown. One record is one record on any GPU.
inline bool has_known_count(const Shape& shape) { return shape.sized || shape.records == 1; }

/// The dimensions that it has, in the order of its records.
std::vector<Dimension> dimensions_of(const Shape& shape);

/// In records that are row-major over `axes`: how far apart two neighbours in one dimension are.
std::uint32_t stride_of(const Shape& shape, const std::vector<Dimension>& axes,
                        Dimension dimension);

/// The index of such a record within one dimension.
std::uint32_t coordinate_of(const Shape& shape, const std::vector<Dimension>& axes,
                            std::size_t record, Dimension dimension);

/// What the older rocprof means by "NAME[index]": that instance, counted through the XCCs, and
/// summed over any other dimension.
std::string formula_for_instance(std::string_view name, const Shape& shape, std::uint64_t index);

/// "8 XCC x 16 INSTANCE", or if it is not sized, "XCC x INSTANCE".
std::string describe(const Shape& shape);

}  // namespace countercheck
