#pragma once

#include <deque>
#include <string_view>

#include "model/analysis/definition_index.hpp"
#include "model/analysis/events.hpp"
#include "model/analysis/scope.hpp"
#include "model/analysis/shape_inference.hpp"
#include "model/analysis/unit_inference.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/gpu.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// The counters of a target on one architecture, with its hardware and one GPU. It grows as it is
/// asked, so it belongs to one thread. The target and `document` must outlive it.
struct ArchitectureContext {
  /// The GPU is the target's, else the architecture's best known one.
  ArchitectureContext(const Target& of, std::string_view architecture,
                      const Document* document = nullptr, Inputs inputs = {});

  const Target& target;
  std::deque<Source> formulas;  ///< For those that are added to the scope, and have no other owner.
  DefinitionIndex definitions;
  Scope scope;
  Hardware hardware;
  Gpu gpu;
  ShapeInference shapes;
  UnitInference units{scope, shapes};
  EventFinder events{scope};
};

}  // namespace countercheck
