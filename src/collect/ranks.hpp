#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace countercheck {

/// The value of an environment variable; empty if it is not set.
using Environment = std::function<std::string_view(const char* name)>;

/// One process of a parallel job.
struct Rank {
  std::uint64_t number = 0;
  std::uint64_t count = 0;  ///< Of all ranks; 0 if the launcher does not tell.
  std::string launch{};     ///< The same for all ranks of one launch; empty likewise.
};

/// Nothing unless a launcher started several processes.
std::optional<Rank> parallel_rank(const Environment& environment);

}  // namespace countercheck
