#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"

namespace countercheck {

/// What to do about a colon that is followed by `rest`, and not by a space.
std::string advice_on_colon(std::string_view rest);

/// Turns one of yaml-cpp's terse complaints into a finding at the place of its likely cause.
void report_yaml_error(const Source& source, std::uint32_t offset, std::string_view complaint,
                       Diagnostics& diagnostics);

}  // namespace countercheck
