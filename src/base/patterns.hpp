#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace countercheck {

/// What each '*' of a pattern stands for.
using Captures = std::vector<std::string_view>;

/// Tries the ways in which `text` fits one of the space-separated `patterns`, until `accept` takes
/// one. '?' is any one character. It backtracks, so it is for the short patterns of data/ only.
bool fits_any(std::string_view text, std::string_view patterns,
              const std::function<bool(const Captures&)>& accept = {});

}  // namespace countercheck
