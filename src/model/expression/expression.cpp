#include "model/expression/expression.hpp"

namespace countercheck {

std::optional<Reduction> find_reduction(std::string_view word) {
  if (word == "sum") return Reduction::Sum;
  if (word == "min") return Reduction::Min;
  if (word == "max") return Reduction::Max;
  if (word == "avr") return Reduction::Average;
  return std::nullopt;
}

std::optional<Accumulation> find_accumulation(std::string_view word) {
  for (const auto mode :
       {Accumulation::None, Accumulation::LowResolution, Accumulation::HighResolution}) {
    if (word == name_of(mode)) return mode;
  }
  return std::nullopt;
}

std::string_view name_of(Accumulation mode) {
  if (mode == Accumulation::None) return "NONE";
  return mode == Accumulation::LowResolution ? "LOW_RES" : "HIGH_RES";
}

bool is_under_reduce(const Expression& expression, std::uint32_t node) {
  const std::uint32_t start = expression.nodes[node].span.begin;
  for (std::size_t i = node + 1; i < expression.nodes.size(); ++i) {
    constexpr std::size_t farthest = 2000;  // Or a megabyte of faults would take quadratic time.
    if (i > node + farthest) return true;
    const Node& outer = expression.nodes[i];
    if (outer.kind == NodeKind::Reduce && outer.span.begin < start) return true;
  }
  return false;
}

}  // namespace countercheck
