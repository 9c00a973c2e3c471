#pragma once

#include <string>

#include "check/report.hpp"

namespace countercheck {

enum class Colour : std::uint8_t { Off, On };

/// Each finding with its excerpt, caret, notes and help. Past a cap, only a count of the rest.
std::string render_findings(const Report& report, Colour colour);

/// "gfx942, MI300X"
std::string describe_hardware(const Report& report);

/// "gfx942, MI300X; built-in table of ROCm 7.0"
std::string describe_target(const Report& report);

/// "1 error in 3 counters (gfx942; built-in table of ROCm 7.0)", with a line end.
std::string render_summary(const Report& report, Colour colour);

/// One line per finding, as compilers print them.
std::string render_lines(const Report& report, Colour colour);

/// One line per rule, with the number of its findings.
std::string render_statistics(const Report& report, Colour colour);

}  // namespace countercheck
