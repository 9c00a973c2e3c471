#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

using TableRows = std::vector<std::vector<std::string>>;

/// Rows of cells as aligned columns; the last is not padded.
std::string aligned(const TableRows& rows, std::string_view indent = {});

}  // namespace countercheck
