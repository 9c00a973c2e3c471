#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/catalog/shape.hpp"
#include "model/expression/dimension.hpp"
#include "model/input/input.hpp"

namespace countercheck {

/// One counter's values, row-major in the order of `Dimension`, whatever order the file had.
struct Array {
  Shape shape;
  std::vector<Dimension> axes;  ///< The file's order.
  std::vector<double> values;
};

/// What `eval --values` reads.
struct ValuesFile {
  std::map<std::string, Array, std::less<>> inputs;
  std::map<std::string, double, std::less<>> constants;
};

/// Throws Error, naming the file and the part at fault.
ValuesFile read_values_file(NamedText text);

/// The values of `shape`, from row-major order over the axes `from` to that over `to`.
std::vector<double> transposed(const std::vector<double>& values, const Shape& shape,
                               const std::vector<Dimension>& from,
                               const std::vector<Dimension>& to);

}  // namespace countercheck
