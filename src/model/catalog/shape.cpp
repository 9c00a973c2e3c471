#include "model/catalog/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.hpp"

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

std::vector<Dimension> dimensions_of(const Shape& shape) {
  std::vector<Dimension> dimensions;
  std::copy_if(all_dimensions.begin(), all_dimensions.end(), std::back_inserter(dimensions),
               [&](Dimension dimension) { return shape[dimension] > 0; });
  return dimensions;
}

std::uint32_t stride_of(const Shape& shape, const std::vector<Dimension>& axes,
                        Dimension dimension) {
  std::uint32_t stride = 1;
  for (auto axis = axes.rbegin(); axis != axes.rend() && *axis != dimension; ++axis) {
    stride *= shape[*axis];
  }
  return stride;
}

std::uint32_t coordinate_of(const Shape& shape, const std::vector<Dimension>& axes,
                            std::size_t record, Dimension dimension) {
  const std::size_t steps = record / stride_of(shape, axes, dimension);
  return static_cast<std::uint32_t>(steps % std::max(shape[dimension], 1U));
}

std::string describe(const Shape& shape) {
  std::vector<std::string> parts;
  for (const Dimension dimension : dimensions_of(shape)) {
    const std::string size = shape.sized ? std::to_string(shape[dimension]) + " " : "";
    parts.push_back(size + std::string(short_name_of(dimension)));
  }
  return join(parts, " x ");
}

std::string formula_for_instance(std::string_view name, const Shape& shape, std::uint64_t index) {
  const std::uint32_t instances = std::max(shape[Dimension::Instance], 1U);
  const std::uint32_t xccs = std::max(shape[Dimension::Xcc], 1U);
  const std::string picks = xccs > 1 ? fmt::format("DIMENSION_XCC=[{}],DIMENSION_INSTANCE=[{}]",
                                                   index / instances, index % instances)
                                     : fmt::format("DIMENSION_INSTANCE=[{}]", index);
  const std::string select = fmt::format("select({},[{}])", name, picks);
  return shape.records == instances * xccs ? select : fmt::format("reduce({},sum)", select);
}

}  // namespace countercheck
