#include <algorithm>

#include "model/evaluate/program.hpp"

namespace countercheck {
namespace {

// Four running results, because each addition would otherwise wait for the one before.
template <typename Combine>
double fold(const double* values, std::uint32_t count, double start, Combine combine) {
  double a = start;
  double b = start;
  double c = start;
  double d = start;
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    a = combine(a, values[i]);
    b = combine(b, values[i + 1]);
    c = combine(c, values[i + 2]);
    d = combine(d, values[i + 3]);
  }
  for (; i < count; ++i) a = combine(a, values[i]);
  return combine(combine(a, b), combine(c, d));
}

double reduce(Reduction reduction, const double* values, std::uint32_t count) {
  if (reduction == Reduction::Min) {
    return fold(values, count, values[0], [](double x, double y) { return std::min(x, y); });
  }
  if (reduction == Reduction::Max) {
    return fold(values, count, values[0], [](double x, double y) { return std::max(x, y); });
  }
  const double sum = fold(values, count, 0, [](double x, double y) { return x + y; });
  return reduction == Reduction::Sum ? sum : sum / count;
}

void combine(const Instruction& instruction, const double* values, double* result) {
  const std::size_t group = instruction.picks.size() / instruction.result.count;
  const std::uint32_t* pick = instruction.picks.data();
  for (std::uint32_t i = 0; i < instruction.result.count; ++i) {
    double total = values[*pick++];
    for (std::size_t k = 1; k < group; ++k) {
      const double value = values[*pick++];
      total = instruction.reduction == Reduction::Min   ? std::min(total, value)
              : instruction.reduction == Reduction::Max ? std::max(total, value)
                                                        : total + value;
    }
    result[i] =
        instruction.reduction == Reduction::Average ? total / static_cast<double>(group) : total;
  }
}

template <NodeKind operation>
void compute(const Instruction& instruction, const double* left, const double* right,
             double* result) {
  const std::size_t left_stride = instruction.left.count > 1 ? 1 : 0;
  const std::size_t right_stride = instruction.right.count > 1 ? 1 : 0;
  for (std::size_t i = 0; i < instruction.result.count; ++i) {
    result[i] = apply(operation, left[i * left_stride], right[i * right_stride]);
  }
}

}  // namespace

const double* run(const Program& program, const double* const* inputs, double* memory) {
  const auto at = [&](const Operand& operand) -> const double* {
    return operand.is_input ? inputs[operand.place] : memory + operand.place;
  };
  for (const Instruction& instruction : program.instructions) {
    const double* left = at(instruction.left);
    double* result = memory + instruction.result.place;
    if (instruction.kind == InstructionKind::Reduce) {
      *result = reduce(instruction.reduction, left, instruction.left.count);
    } else if (instruction.kind == InstructionKind::Combine) {
      combine(instruction, left, result);
    } else if (instruction.result.count == 1) {
      *result = apply(instruction.operation, *left, *at(instruction.right));
    } else if (instruction.operation == NodeKind::Add) {
      compute<NodeKind::Add>(instruction, left, at(instruction.right), result);
    } else if (instruction.operation == NodeKind::Subtract) {
      compute<NodeKind::Subtract>(instruction, left, at(instruction.right), result);
    } else if (instruction.operation == NodeKind::Multiply) {
      compute<NodeKind::Multiply>(instruction, left, at(instruction.right), result);
    } else {
      compute<NodeKind::Divide>(instruction, left, at(instruction.right), result);
    }
  }
  return at(program.result);
}

}  // namespace countercheck
