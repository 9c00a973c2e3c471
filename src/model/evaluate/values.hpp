#pragma once

#include "model/analysis/context.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"
#include "model/evaluate/values_file.hpp"

namespace countercheck {

/// The target for a file's values. Its only architecture is empty if none is stated.
Target target_for_values(Target stated);

Inputs inputs_of(const ValuesFile& file);

/// Computes a resolved symbol of a context with those inputs. The result's axes come in the order
/// in which the inputs have them. Throws Error if the values do not fit the formula.
Array evaluate_values(ArchitectureContext& context, const Symbol& symbol, const ValuesFile& file);

}  // namespace countercheck
