// Event names as PAPI reads them (src/components/rocp_sdk/sdk_class.cpp:
// build_event_info_from_name) and as rocprofiler-systems does (library/rocprofiler-sdk.cpp:
// create_agent_profile).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "base/text.hpp"

namespace countercheck {

inline constexpr std::string_view papi_prefix = "rocp_sdk:::";

/// ":KEY=INTEGER"
struct Qualifier {
  Span span;
  std::string_view key;
  std::uint64_t value;
};

/// "rocp_sdk:::NAME:KEY=INTEGER:…", with or without the prefix. Spans are offsets into that text.
struct EventName {
  Span counter;
  Span index;  ///< "[digits]" after the counter, where that is allowed; else empty.
  std::vector<Qualifier> qualifiers;
  std::optional<Diagnostic> counter_fault;  ///< With this, nothing more is read.
  std::optional<Diagnostic> qualifier_fault;
};

enum class EventSyntax : std::uint8_t {
  Papi,
  Systems,  ///< rocprofiler-systems allows an index, and drops it.
};

/// For a name that the user gives for either.
inline EventSyntax syntax_of(std::string_view name) {
  return starts_with(name, papi_prefix) ? EventSyntax::Papi : EventSyntax::Systems;
}

EventName parse_event_name(std::string_view text, EventSyntax syntax);

/// The names in one argument: PAPI names joined by commas, or a list like ROCPROFSYS_ROCM_EVENTS.
std::vector<std::string_view> split_event_list(std::string_view argument);

}  // namespace countercheck
