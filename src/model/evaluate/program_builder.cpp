// analysis/shape_inference.cpp works out the shapes of reduce and select too, but as the profiler
// gets them. A property test holds the two to each other wherever the rules find no error.
#include "model/evaluate/program_builder.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/expression/numbers.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_cells = std::size_t{32} << 20U;

}  // namespace

Compiled ProgramBuilder::input(const ProgramInput& input) {
  const auto index = static_cast<std::uint32_t>(program_.inputs.size());
  const Shape& shape = input.shape;
  program_.inputs.push_back(input);
  return {{true, index, shape.records}, shape, false, shape.records == product_of_sizes(shape)};
}

Program ProgramBuilder::finish(const Compiled& result) {
  program_.result = result.operand;
  program_.shape = result.shape;
  return std::move(program_);
}

Operand ProgramBuilder::allocate(std::uint32_t count) {
  charge(count);
  const auto place = static_cast<std::uint32_t>(program_.memory.size());
  program_.memory.resize(place + count);
  return {false, place, count};
}

void ProgramBuilder::charge(std::size_t cells) {
  cells_ += cells;
  if (cells_ > max_cells) throw Error("the formula needs over 32 million values of memory");
}

Compiled ProgramBuilder::constant(double value) {
  const Operand operand = allocate(1);
  program_.memory[operand.place] = value;
  return {operand, scalar_shape()};
}

void ProgramBuilder::fail(std::string_view problem) const {
  throw Error(fmt::format("cannot compute {}: {}", quote(formula_), problem));
}

Compiled ProgramBuilder::arithmetic(NodeKind kind, const Compiled& left, const Compiled& right) {
  const std::uint32_t a = left.operand.count;
  const std::uint32_t b = right.operand.count;
  if (a > 1 && b > 1 && (a != b || !same_coordinates(left.shape, right.shape))) {
    fail(fmt::format("{} does not pair up with {}", describe(left.shape), describe(right.shape)));
  }
  Compiled result = a >= b ? left : right;
  if (!result.is_temporary) result.operand = allocate(result.operand.count);
  result.is_temporary = true;
  program_.instructions.push_back(
      {InstructionKind::Arithmetic, kind, {}, left.operand, right.operand, result.operand, {}});
  return result;
}

Shape ProgramBuilder::without_axes(const Node& node, const Compiled& value) const {
  if (!value.is_regular) fail("the coordinates of this block's records are not established");
  Shape shape = value.shape;
  for (const Axis& axis : node.axes) {
    if (!axis.dimension) fail("it names an unknown dimension");
    shape[*axis.dimension] = 0;
  }
  if (rank_of(shape) == 0) shape = scalar_shape();
  shape.records = product_of_sizes(shape);
  return shape;
}

Compiled ProgramBuilder::combine(Reduction reduction, const Compiled& value, const Shape& shape,
                                 std::vector<std::uint32_t> picks) {
  charge(picks.size());
  const Operand result = allocate(shape.records);
  program_.instructions.push_back(
      {InstructionKind::Combine, {}, reduction, value.operand, {}, result, std::move(picks)});
  return {result, shape, true};
}

Compiled ProgramBuilder::reduce(const Node& node, const Compiled& value) {
  const auto reduction = node.reduction;
  if (!reduction) fail("it names an unknown reduce operation");
  if (node.axes.empty()) {
    const Operand result = allocate(1);
    program_.instructions.push_back(
        {InstructionKind::Reduce, {}, *reduction, value.operand, {}, result, {}});
    return {result, scalar_shape(), true};
  }
  const Shape shape = without_axes(node, value);
  const std::vector<Dimension> axes = dimensions_of(value.shape);
  const std::uint32_t group = value.operand.count / shape.records;
  std::vector<std::uint32_t> picks(value.operand.count);
  std::vector<std::uint32_t> filled(shape.records);
  for (std::uint32_t record = 0; record < value.operand.count; ++record) {
    std::size_t target = 0;
    for (const Dimension dimension : all_dimensions) {
      if (shape[dimension] < 2) continue;
      target = target * shape[dimension] + coordinate_of(value.shape, axes, record, dimension);
    }
    picks[target * group + filled[target]] = record;
    ++filled[target];
  }
  return combine(*reduction, value, shape, std::move(picks));
}

Compiled ProgramBuilder::select(const Node& node, const Compiled& value) {
  Shape shape = without_axes(node, value);
  const std::vector<Dimension> axes = dimensions_of(value.shape);
  charge(value.operand.count);
  std::vector<std::uint32_t> picks(value.operand.count);
  std::iota(picks.begin(), picks.end(), 0U);
  for (const Axis& axis : node.axes) {
    const auto indices = selected_indices(slice(formula_, axis.indices));
    if (!indices || indices->back() >= std::max(value.shape[*axis.dimension], 1U)) {
      fail("an index is out of range");
    }
    std::vector<std::uint32_t> kept;
    for (const std::uint64_t index : *indices) {
      for (const std::uint32_t record : picks) {
        if (coordinate_of(value.shape, axes, record, *axis.dimension) == index) {
          kept.push_back(record);
        }
      }
    }
    picks = std::move(kept);
  }
  if (picks.empty()) fail("a select keeps no record");
  shape.records = static_cast<std::uint32_t>(picks.size());
  return combine(Reduction::Sum, value, shape, std::move(picks));
}

}  // namespace countercheck
