// The keys of a definition file of ROCm 7.0 and later (counters/metrics.cpp: loadYAML).
#pragma once

#include <string_view>

namespace countercheck {

inline constexpr std::string_view root_key = "rocprofiler-sdk";
/// The section of metrics is ours. The profiler passes over it.
inline constexpr std::string_view metrics_root_key = "countercheck";
inline constexpr std::string_view root_keys[] = {root_key, metrics_root_key};
inline constexpr std::string_view metrics_keys[] = {"version", "metrics"};
inline constexpr std::string_view metric_keys[] = {"name", "description", "unit", "definitions"};
inline constexpr std::string_view metric_definition_keys[] = {"architectures", "expression"};
inline constexpr std::string_view sdk_keys[] = {"counters", "counters-schema-version",
                                                "fw-restriction-schema-version",
                                                "firmware_restrictions"};
inline constexpr std::string_view counter_keys[] = {"name", "description", "properties",
                                                    "definitions"};
inline constexpr std::string_view definition_keys[] = {"architectures", "expression", "block",
                                                       "event"};

/// Those that the profiler accepts but never reads from a user's file.
inline constexpr std::string_view unread_keys[] = {"fw-restriction-schema-version",
                                                   "firmware_restrictions", "properties"};

}  // namespace countercheck
