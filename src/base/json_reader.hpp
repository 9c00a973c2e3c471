#pragma once

#include <cstdio>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace countercheck {

/// Lets a caller take a large document piece by piece. The root has depth 0, and its keys depth 1.
struct JsonFilter {
  /// Whether to read the value of this key.
  std::function<bool(std::size_t depth, const std::string& key)> enters{};
  /// Whether to keep an object that has just ended.
  std::function<bool(std::size_t depth, const Json& object)> keeps{};
};

// Json::parse takes quadratic time for an object's keys, and with a filter for an array's objects
// too. These throw Error for text that is no JSON, or is nested over 64 levels deep.
Json read_json(std::string_view text);
Json read_json(std::istream& stream, const JsonFilter& filter);

}  // namespace countercheck
