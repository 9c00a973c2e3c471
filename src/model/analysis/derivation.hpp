#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/context.hpp"
#include "model/analysis/events.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/analysis/scope.hpp"
#include "model/analysis/slots.hpp"
#include "model/catalog/gpu.hpp"
#include "model/catalog/meanings.hpp"
#include "model/catalog/shape.hpp"

namespace countercheck {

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
  Meaning meaning;
  std::string request_size;  ///< Of a counter of requests, if it is known: "32 or 64 bytes".
  std::vector<KnownFault> errata;
};

/// `symbol` must be resolved.
Derivation derive(ArchitectureContext& context, const Symbol& symbol);

/// The value that the profiler gives an agent constant; in a metric, its true one.
std::optional<std::uint64_t> constant_value(const Gpu& gpu, const Symbol& constant);

/// The counters whose formulas use `symbol`, directly or not.
std::vector<std::string> users_of(ArchitectureContext& context, const Symbol& symbol);

/// "SQ event 4", a formula on one line, or "agent constant".
std::string describe_body(const Symbol& symbol);

std::string_view kind_name(SymbolKind kind, bool is_metric);

/// Why a linked symbol does not resolve, such as "'A' uses 'B', which does not exist".
std::string why_unresolved(const Symbol& symbol);

}  // namespace countercheck
