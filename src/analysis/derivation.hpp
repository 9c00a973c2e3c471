#pragma once

#include "analysis/shape_inference.hpp"
#include "analysis/slots.hpp"
#include "catalog/target.hpp"

namespace countercheck {

/// The counters of a target on one architecture, with its hardware and one GPU. It grows as it is
/// asked, so it belongs to one thread. The target and `document` must outlive it.
struct ArchitectureContext {
  /// The GPU is the target's, else the architecture's best known one.
  ArchitectureContext(const Target& of, std::string_view architecture,
                      const Document* document = nullptr);

  const Target& target;
  DefinitionIndex definitions;
  Scope scope;
  Hardware hardware;
  Gpu gpu;
  ShapeInference shapes;
};

struct ConstantUse {
  std::string_view name;
  std::optional<std::uint64_t> value;  ///< Nothing if the GPU's is not known.
};

/// What it takes to compute a counter, and what comes out.
struct Derivation {
  const Symbol* symbol = nullptr;
  std::optional<std::string> expanded;
  std::vector<EventUse> events;
  std::vector<ConstantUse> constants;
  std::optional<Shape> shape;  ///< Nothing if it is not established.
  std::vector<SlotUse> slots;
};

/// `symbol` must be resolved.
Derivation derive(ArchitectureContext& context, const Symbol& symbol);

/// The value that the profiler gives an agent constant.
std::optional<std::uint64_t> constant_value(const Gpu& gpu, std::string_view name);

/// The counters whose formulas use `symbol`, directly or not.
std::vector<std::string> users_of(ArchitectureContext& context, const Symbol& symbol);

/// The architectures, families aside, on which the table or the extra files define `name`.
std::vector<std::string> architectures_with(const Target& target, std::string_view name);

/// Every architecture, families aside, for which the table or the extra files have counters.
std::vector<std::string> architectures_with_counters(const Target& target);

}  // namespace countercheck
