#pragma once

#include <string>
#include <vector>

#include "explore/explain.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/slots.hpp"
#include "model/catalog/shape.hpp"

namespace countercheck {

/// The tree down to events and constants, the expanded formula, dimensions and slots.
std::string render_explanation(const Explanation& explanation, ArchitectureContext& context);

std::string render_text(const ExplainOutcome& outcome);

std::string render_json(const ExplainOutcome& outcome);

}  // namespace countercheck
