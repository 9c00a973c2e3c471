#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// How a size holds for the requests that a counter counts.
enum class SizeHolds : std::uint8_t { ForEach, Mostly, AtMost };

/// A row of data/request_sizes.tsv.
struct RequestKind {
  std::string_view names;  ///< Patterns, as are the architectures.
  std::string_view architectures;
  std::string_view requests;  ///< "reads from memory"
  std::string_view sizes;
  SizeHolds holds;
  std::string_view metric;  ///< The standard metric that gives their bytes, if one does.
};

struct RequestSize {
  std::uint32_t bytes;
  bool is_rare;
};

/// Null if the size of the counter's requests is not known.
const RequestKind* find_request_kind(std::string_view counter, std::string_view architecture);

/// The smallest first.
std::vector<RequestSize> sizes_of(const RequestKind& kind);

/// Those of all such requests on the architecture, whichever counter has them.
std::vector<RequestSize> all_sizes_of(const RequestKind& kind, std::string_view architecture);

/// "32, 64 or 128 bytes", "up to 64 bytes"
std::string describe_sizes(const RequestKind& kind);

}  // namespace countercheck
