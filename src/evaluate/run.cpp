#include <algorithm>

#include "evaluate/program.hpp"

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

void combine(const Step& step, const double* values, double* result) {
  const std::size_t group = step.picks.size() / step.result.count;
  const std::uint32_t* pick = step.picks.data();
  for (std::uint32_t i = 0; i < step.result.count; ++i) {
    double total = values[*pick++];
    for (std::size_t k = 1; k < group; ++k) {
      const double value = values[*pick++];
      total = step.reduction == Reduction::Min   ? std::min(total, value)
              : step.reduction == Reduction::Max ? std::max(total, value)
                                                 : total + value;
    }
    result[i] = step.reduction == Reduction::Average ? total / static_cast<double>(group) : total;
  }
}

template <NodeKind operation>
void compute(const Step& step, const double* left, const double* right, double* result) {
  const std::size_t left_stride = step.left.count > 1 ? 1 : 0;
  const std::size_t right_stride = step.right.count > 1 ? 1 : 0;
  for (std::size_t i = 0; i < step.result.count; ++i) {
    result[i] = apply(operation, left[i * left_stride], right[i * right_stride]);
  }
}

}  // namespace

const double* run(const Program& program, const double* const* inputs, double* memory) {
  const auto at = [&](const Operand& operand) -> const double* {
    return operand.is_input ? inputs[operand.place] : memory + operand.place;
  };
  for (const Step& step : program.steps) {
    const double* left = at(step.left);
    double* result = memory + step.result.place;
    if (step.kind == StepKind::Reduce) {
      *result = reduce(step.reduction, left, step.left.count);
    } else if (step.kind == StepKind::Combine) {
      combine(step, left, result);
    } else if (step.result.count == 1) {
      *result = apply(step.operation, *left, *at(step.right));
    } else if (step.operation == NodeKind::Add) {
      compute<NodeKind::Add>(step, left, at(step.right), result);
    } else if (step.operation == NodeKind::Subtract) {
      compute<NodeKind::Subtract>(step, left, at(step.right), result);
    } else if (step.operation == NodeKind::Multiply) {
      compute<NodeKind::Multiply>(step, left, at(step.right), result);
    } else {
      compute<NodeKind::Divide>(step, left, at(step.right), result);
    }
  }
  return at(program.result);
}

}  // namespace countercheck
