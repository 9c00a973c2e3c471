#include "catalog/shape.hpp"

#include <algorithm>

namespace countercheck {

Shape scalar_shape() {
  Shape shape;
  shape[Dimension::Instance] = 1;
  return shape;
}

std::size_t rank_of(const Shape& shape) {
  return shape.sizes.size() -
         static_cast<std::size_t>(std::count(shape.sizes.begin(), shape.sizes.end(), 0U));
}

std::uint32_t product_of_sizes(const Shape& shape) {
  std::uint32_t product = 1;
  for (const std::uint32_t size : shape.sizes) product *= std::max(size, 1U);
  return product;
}

bool same_coordinates(const Shape& a, const Shape& b) {
  return std::equal(a.sizes.begin(), a.sizes.end(), b.sizes.begin(),
                    [](auto x, auto y) { return std::max(x, 1U) == std::max(y, 1U); });
}

std::string describe(const Shape& shape, bool with_sizes) {
  std::string text;
  for (const Dimension dimension : all_dimensions) {
    if (shape[dimension] == 0) continue;
    if (!text.empty()) text += " x ";
    if (with_sizes) text += std::to_string(shape[dimension]) + " ";
    text += short_name_of(dimension);
  }
  return text;
}

}  // namespace countercheck
