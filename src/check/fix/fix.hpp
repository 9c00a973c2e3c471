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

using Diagnose = std::function<Diagnostics(const std::string& text)>;

struct FixChecks {
  Diagnose diagnose;
  Diagnose check_syntax;  ///< At least the syntax errors, which no setting or comment may hide.
};

/// Applies fixes until none is left. One that would break the syntax is not applied.
Fixed apply_fixes(std::string text, FixChoice choice, const FixChecks& checks);

/// The change as a unified diff that `patch -p0` takes; empty if there is none.
std::string unified_diff(std::string_view name, std::string_view original, const Fixed& fixed);

}  // namespace countercheck
