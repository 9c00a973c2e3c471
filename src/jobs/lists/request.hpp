#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/span.hpp"

namespace countercheck {

inline constexpr std::string_view device_qualifier = ":device=";

/// A name that rocprofv3 is asked for, such as "SQ_WAVES:device=1".
struct RequestedName {
  std::string_view text;
  std::string_view counter;
  std::string_view qualifier;           ///< From the first colon on.
  std::optional<std::uint64_t> device;  ///< Nothing unless the qualifier is a sound one.
};

RequestedName parse_requested_name(std::string_view text);

/// One word of a list, as its author wrote it.
struct Request {
  std::string_view text;
  Span span;
  std::vector<RequestedName> names;  ///< What rocprofv3 makes of it: several if it has punctuation.
  /// A pattern where patterns are allowed. One that matches is replaced by its counters.
  bool is_unmatched_pattern = false;
  bool is_from_branch = false;  ///< In a script, another branch gives another name.
};

/// The words of `text`, which starts at `offset` in its source, or else all lies in `whole`.
std::vector<Request> parse_requests(std::string_view text, std::optional<std::uint32_t> offset,
                                    Span whole);

}  // namespace countercheck
