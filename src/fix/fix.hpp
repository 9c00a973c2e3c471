#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.hpp"

namespace countercheck {

struct Fixed {
  std::string text;
  std::size_t count = 0;  ///< Findings that were fixed.
  std::size_t errors_left = 0;
  /// For each byte of `text`, its offset in the original, or `inserted`. Only after a fix.
  std::vector<std::uint32_t> origins;
  static constexpr std::uint32_t inserted = UINT32_MAX;
};

/// Gives the findings of each text. They are checked together, since a fix in one may change what
/// is found in another.
using Diagnose = std::function<std::vector<Diagnostics>(const std::vector<Fixed>& texts)>;

/// Applies safe fixes until none is left. One that would break the syntax is not applied.
std::vector<Fixed> apply_safe_fixes(std::vector<std::string> texts, const Diagnose& diagnose);

/// The change as a unified diff that `patch -p0` takes; empty if there is none.
std::string unified_diff(std::string_view name, std::string_view original, const Fixed& fixed);

}  // namespace countercheck
