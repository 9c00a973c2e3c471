#pragma once

#include "definitions/document.hpp"
#include "source/yaml_keys.hpp"

// A reader per format, and what they share. Each fills in counters and diagnostics.

namespace countercheck {

void read_counter_list(Document& document);
void read_name_keyed(Document& document);

inline Field field_of(const YamlNode& scalar) { return {scalar.value, scalar.span, &scalar}; }

/// Reads 'expression', or 'block' and 'event'. `outer` is the counter's map, where these keys land
/// when they are indented too little.
void read_meaning(KeyReader& keys, KeyReader& outer, Definition& definition,
                  Diagnostics& diagnostics);

/// Names the counter in the findings from index `first` on.
void attribute(Diagnostics& diagnostics, std::size_t first, std::string_view counter);

}  // namespace countercheck
