#include "results/read/json_agents.hpp"

#include "model/catalog/architecture.hpp"

namespace countercheck {

std::vector<Gpu> gpu_from_json(std::string_view architecture, const Json& properties) {
  const std::string name = normal_architecture(architecture);
  if (!looks_like_architecture(name)) return {};
  if (!properties.contains("simd_count")) return {gpu_without_constants(name)};
  Properties numbers;
  for (const auto& [key, value] : properties.items()) {
    if (value.is_number_unsigned()) numbers.emplace(key, value.get<std::uint64_t>());
  }
  return {make_gpu("the agent of the results", name, std::move(numbers))};
}

}  // namespace countercheck
