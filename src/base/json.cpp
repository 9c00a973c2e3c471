#include "base/json.hpp"

#include <cmath>

namespace countercheck {

namespace {

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

}  // namespace

std::string json_line(const Json& json) { return dump(json, -1); }

std::string json_document(const Json& json) { return dump(json, 2) + "\n"; }

Json json_number(double value) {
  constexpr double most_exact = 1e16;
  if (!std::isfinite(value)) return nullptr;
  if (std::abs(value) < most_exact && value == std::trunc(value)) {
    return static_cast<std::int64_t>(value);
  }
  return value;
}

Json json_text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

}  // namespace countercheck
