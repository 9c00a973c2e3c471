#pragma once

#include <optional>
#include <string>

#include "check/report.hpp"

namespace countercheck {

/// What `check` may add to its report.
struct CheckAdditions {
  bool statistics = false;
  std::optional<std::string> diff;
};

/// The findings as one JSON document. The other commands add their keys with json_parts.hpp.
std::string render_json(const Report& report, const CheckAdditions& additions = {});

}  // namespace countercheck
