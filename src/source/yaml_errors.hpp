#pragma once

#include <cstdint>
#include <string_view>

#include "diagnostics/diagnostic.hpp"
#include "source/source.hpp"

namespace countercheck {

/// Turns one of yaml-cpp's terse complaints into a finding at the place of its likely cause.
void report_yaml_error(const Source& source, std::uint32_t offset, std::string_view complaint,
                       Diagnostics& diagnostics);

}  // namespace countercheck
