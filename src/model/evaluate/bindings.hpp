#pragma once

#include <optional>

#include "model/analysis/context.hpp"
#include "model/analysis/scope.hpp"
#include "model/evaluate/program.hpp"

namespace countercheck {

/// The shapes and constants of the workspace's GPU. The workspace must outlive them.
Bindings bindings_for(ArchitectureContext& context);

/// The value of a counter that needs no event, such as CU_NUM, if its constants are known.
std::optional<double> fixed_value(ArchitectureContext& context, const Symbol& symbol);

}  // namespace countercheck
