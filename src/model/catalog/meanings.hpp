#pragma once

#include <string>
#include <string_view>

namespace countercheck {

/// What a counter counts, in one line.
struct Meaning {
  std::string_view part;  ///< Of the GPU: "L2 cache". Empty for most derived counters.
  std::string phrase;     ///< "requests that hit". Empty if nothing is known.
  std::string unit;       ///< Empty if it is not known.
  bool is_common = false;
};

/// "L2 cache: requests that hit"
std::string text_of(const Meaning& meaning);

/// "L2 cache: requests that hit [requests]"
std::string text_with_unit(const Meaning& meaning);

/// The part of a description that the meaning does not repeat.
std::string_view description_beside(const Meaning& meaning, std::string_view description);

/// By the name alone, from data/meanings.tsv and data/glossary.tsv.
Meaning meaning_of_name(std::string_view name, std::string_view architecture);

}  // namespace countercheck
