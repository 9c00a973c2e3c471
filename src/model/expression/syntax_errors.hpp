#pragma once

#include <string_view>

#include "base/diagnostics/span.hpp"
#include "model/expression/expression.hpp"
#include "model/expression/lexer.hpp"

// The wording of the parser's findings. Each function adds to the expression's faults.

namespace countercheck {

inline constexpr const char* profiler_aborts = "the profiler aborts";

/// `found` stands where the grammar needs `expected`, so the profiler aborts.
void report_unexpected(Expression& expression, Token previous, Token found,
                       std::string_view expected, std::string_view help);

/// `found` follows a complete expression, so the profiler drops it and all after it.
void report_leftover(Expression& expression, Token previous, Token found);

void report_line_break(Expression& expression, Span line_feed, bool after_complete_expression);

/// Reports a comment that looks like Python's integer division.
void check_comment(Expression& expression, Span comment);

}  // namespace countercheck
