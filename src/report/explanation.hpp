#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/context.hpp"
#include "analysis/derivation.hpp"
#include "analysis/scope.hpp"
#include "analysis/slots.hpp"
#include "catalog/shape.hpp"
#include "report/json_writer.hpp"

namespace countercheck {

/// A derivation with what else `explain` tells about the counter.
struct Explanation {
  std::string title;  ///< The counter's name, or the expression.
  Derivation derivation;
  std::vector<std::string> architectures;
  std::optional<std::vector<std::string>> users;
  std::optional<double> value{};  ///< For a counter that needs no event.
};

/// The tree down to events and constants, the expanded formula, dimensions and slots.
std::string render_explanation(const Explanation& explanation, const ArchitectureContext& context);

void write_explanation(JsonWriter& json, const Explanation& explanation,
                       const ArchitectureContext& context);

/// An object from dimension names to sizes, which are null for a stand-in GPU.
void write_shape(JsonWriter& json, const Shape& shape, bool with_sizes = true);

/// An object from blocks to their `used` and `limit`.
void write_slots(JsonWriter& json, const std::vector<SlotUse>& slots);

/// "SQ 3/8, TCC 4/4"
std::string describe(const std::vector<SlotUse>& slots);

/// "SQ event 4", a formula on one line, or "agent constant".
std::string describe_body(const Symbol& symbol);

std::string_view name_of(SymbolKind kind);

}  // namespace countercheck
