#pragma once

#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "model/catalog/gpu.hpp"

namespace countercheck {

/// From an agent's properties as the database and the JSON results hold them. Without those, the
/// GPU tells only its architecture, and without that, there is none.
std::vector<Gpu> gpu_from_json(std::string_view architecture, const Json& properties);

}  // namespace countercheck
