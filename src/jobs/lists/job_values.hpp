#pragma once

#include <string>

#include "base/yaml/yaml_keys.hpp"
#include "model/input/input.hpp"

namespace countercheck {

// The values of a job's keys. The launcher uses them as they come, so one of the wrong type fails
// somewhere in rocprofv3.py: run.

inline constexpr const char* crashes = "rocprofv3 fails with a traceback";

/// For a key that has a value. False if that is at fault.
bool check_job_value(const YamlEntry& entry, const Input& input, Diagnostics& diagnostics);

/// What the words of a text stand for, where a list is due.
enum class TextMeans : std::uint8_t { OneList, ListOrPartOfOne };

/// `what` must be a list, but is this text.
void report_text_for_list(const YamlNode& text, const std::string& what, TextMeans meaning,
                          const Input& input, Diagnostics& diagnostics);

}  // namespace countercheck
