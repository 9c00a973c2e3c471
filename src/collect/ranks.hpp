#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace countercheck {

/// The value of an environment variable; empty if it is not set.
using Environment = std::function<std::string_view(const char* name)>;

/// This process's rank, if a launcher started several.
std::optional<std::uint64_t> parallel_rank(const Environment& environment);

}  // namespace countercheck
