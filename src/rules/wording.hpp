#pragma once

#include <string>
#include <string_view>

#include "analysis/events.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/rule.hpp"

// Sentences that several rules share.

namespace countercheck {

/// A formula with an edit made, on one line, and cut to the part around the edit if long.
std::string with_edit(std::string_view formula, const Edit& edit);

void describe_accum_prev(Diagnostic& diagnostic, std::string_view name);

/// What happens to two events that spoil each other in one pass, and under which rule.
std::string describe_clash(EventUse a, EventUse b);
inline Rule rule_of_clash(EventUse a, EventUse b) {
  return a.counter == b.counter ? Rule::MixedAccumulation : Rule::SharedEvent;
}

inline constexpr const char* note_on_doubtful_size =
    "this size was measured on another release, and may have changed";

}  // namespace countercheck
