#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"

namespace countercheck {

struct Fixed {
  std::string text;
  std::size_t count = 0;  ///< Findings that were fixed.
  /// For each byte of `text`, its offset in the original, or `inserted`. Only after a fix.
  std::vector<std::uint32_t> origins;
  static constexpr std::uint32_t inserted = UINT32_MAX;
};

struct FixChecks {
  /// The findings of each text. They are checked together, since a fix in one may change what is
  /// found in another. Its last call is on the result.
  std::function<std::vector<Diagnostics>(const std::vector<Fixed>& texts)> diagnose_all;
  /// At least the syntax errors that one of them would have with this text.
  std::function<Diagnostics(std::size_t which, const std::string& text)> check_syntax;
};

/// Applies safe fixes until none is left. One that would break the syntax is not applied.
std::vector<Fixed> apply_safe_fixes(std::vector<std::string> texts, const FixChecks& checks);

/// The change as a unified diff that `patch -p0` takes; empty if there is none.
std::string unified_diff(std::string_view name, std::string_view original, const Fixed& fixed);

}  // namespace countercheck
