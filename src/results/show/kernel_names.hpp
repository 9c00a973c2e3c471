#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// For each of these distinct names, a printable one of at most `width` cells, which is at
/// least 16. They stay distinct.
std::vector<std::string> short_kernel_names(const std::vector<std::string_view>& names,
                                            std::size_t width);

}  // namespace countercheck
