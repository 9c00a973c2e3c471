#pragma once

#include <string_view>
#include <vector>

#include "model/analysis/context.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/shape.hpp"

namespace countercheck {

struct CounterPair {
  const Symbol* before;
  const Symbol* after;
};

/// A block that both sides have, with other dimensions.
struct ShapeChange {
  std::string_view block;
  Shape before;
  Shape after;
};

/// A derived counter whose own formula stays, while one of its parts does not.
struct AffectedCounter {
  const Symbol* counter;
  const Symbol* cause;  ///< The first part that is redefined or gone.
};

/// What changes from one release or architecture to another. Each list is sorted by name.
struct Comparison {
  std::vector<const Symbol*> added;
  std::vector<const Symbol*> removed;
  std::vector<CounterPair> renamed;  ///< A guess; these are in neither list above.
  std::vector<CounterPair> redefined;
  std::vector<AffectedCounter> affected;
  std::vector<CounterPair> redescribed;  ///< Only where both sides have descriptions.
  std::vector<ShapeChange> reshaped;
};

Comparison compare(ArchitectureContext& before, ArchitectureContext& after);

}  // namespace countercheck
