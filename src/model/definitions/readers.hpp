#pragma once

#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "base/yaml/yaml.hpp"
#include "base/yaml/yaml_keys.hpp"
#include "model/definitions/document.hpp"

// A reader per format, and what they share. Each fills in counters and diagnostics.

namespace countercheck {

/// What most faults of structure lead to.
inline constexpr const char* aborts = "the profiler aborts";

void read_sdk_definitions(Document& document);
void read_name_keyed_definitions(Document& document);
/// The value of the key 'countercheck'.
void read_metrics(const YamlEntry& section, Document& document);

inline Field field_of(const YamlNode& scalar) { return {scalar.value, scalar.span, &scalar}; }

/// Reads 'expression', or 'block' and 'event'. `outer` is the counter's map, where these keys land
/// when they are indented too little.
void read_event_or_expression(KeyReader& keys, KeyReader& outer, Definition& definition,
                              Diagnostics& diagnostics);

/// Names the counter in the findings from index `first` on.
void set_counter_from(Diagnostics& diagnostics, std::size_t first, std::string_view counter);

}  // namespace countercheck
