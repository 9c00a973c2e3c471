#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

using TableRows = std::vector<std::vector<std::string>>;

/// Rows of cells as aligned columns. Those from `first_number` on are aligned to the right.
std::string aligned(const TableRows& rows, std::string_view indent = {},
                    std::size_t first_number = SIZE_MAX);

}  // namespace countercheck
