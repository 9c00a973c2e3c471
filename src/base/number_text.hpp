// Numbers for people.
#pragma once

#include <cstdint>
#include <string>

namespace countercheck {

/// A number for a sentence, with two or three digits, or all before the point: "0.33", "30,400".
std::string figure_text(double value);

/// Whole up to seven digits, else to about four, as in "268.4M" or "0.3575".
std::string short_number(double value);

/// "12.35 ms"
std::string short_duration(std::uint64_t nanoseconds);

/// "8.4 MB"
std::string bytes_in_words(double bytes);

}  // namespace countercheck
