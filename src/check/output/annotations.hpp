#pragma once

#include <string>

#include "check/report.hpp"

// The formats that code hosts show beside a change.

namespace countercheck {

/// SARIF 2.1.0.
std::string render_sarif(const Report& report);

/// GitHub Actions' workflow commands, one line per finding.
std::string render_github(const Report& report);

}  // namespace countercheck
