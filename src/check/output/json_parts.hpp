// What the JSON outputs share.
#pragma once

#include <string>

#include "base/diagnostics/diagnostic.hpp"
#include "base/json.hpp"
#include "check/report.hpp"
#include "model/analysis/slots.hpp"
#include "model/catalog/shape.hpp"

namespace countercheck {

/// The object that every command prints, with its version, target, diagnostics and summary. The
/// caller adds its own keys. schemas/report.schema.json describes it.
Json report_as_json(const Report& report);

/// The whole document of a command that adds one key.
std::string report_with(const Report& report, const char* key, Json value);

/// Null for a GPU whose figures are not known.
Json gpu_name(const Gpu& gpu);
Json shape_as_json(const Shape& shape);
Json slots_as_json(const std::vector<SlotUse>& slots);

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace countercheck
