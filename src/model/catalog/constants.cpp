#include "model/catalog/constants.hpp"

#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr AgentConstant constants_row(std::string_view name, std::string_view value) {
  return {name, choice_field<bool>(value, "real zero")};
}

constexpr AgentConstant constants[] = {
#include "constants.inc"
};

}  // namespace

const AgentConstant* find_constant(std::string_view name) {
  // Constants are in lower case and counters are not, which spares most names the search.
  if (name.empty() || !is_lower_case(name[0])) return nullptr;
  for (const AgentConstant& constant : constants) {
    if (constant.name == name) return &constant;
  }
  return nullptr;
}

std::vector<std::string_view> usable_constants() {
  std::vector<std::string_view> names;
  for (const AgentConstant& constant : constants) {
    if (!constant.always_zero) names.push_back(constant.name);
  }
  return names;
}

}  // namespace countercheck
