// What the headings and cells of results in CSV mean.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace countercheck {

/// Whether the profilers, `rocpd convert` or `eval` write such a column beside the counters. The
/// name is in lower case.
bool is_descriptive_column(std::string_view name);

/// Whether a spreadsheet's user calls a row so, and no programmer a kernel.
bool is_label_of_totals(std::string_view kernel);

/// Whether the cell says that there is no value.
bool is_gap(std::string_view cell);

std::optional<double> parse_number(std::string_view text);

/// Whole nanoseconds. rocprofiler-compute writes means, which have fractions.
std::optional<std::uint64_t> parse_time(std::string_view text);

/// Whether it was a number before a spreadsheet or a locale changed it: "45 760", "1,5", "#REF!".
bool is_damaged_number(std::string_view text);

/// "45.760"
bool may_have_thousands_point(std::string_view text);

/// As 1.23457e+11 has, and 9.188552000000E+06 has not.
bool has_lost_digits(std::string_view text, double value);

}  // namespace countercheck
