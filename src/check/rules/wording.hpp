#pragma once

#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/rule.hpp"
#include "model/analysis/events.hpp"

// Sentences that several rules share.

namespace countercheck {

/// The `part` of a text, with edits that lie in it, in order.
std::string edited(std::string_view text, Span part, const std::vector<Edit>& edits);

/// A formula as one line of a help or a fix, whole.
std::string as_one_line(std::string_view formula);

void describe_accum_prev(Diagnostic& diagnostic, std::string_view name);

/// What happens to two events that spoil each other in one pass, and under which rule.
std::string describe_clash(EventUse a, EventUse b);
inline Rule rule_of_clash(EventUse a, EventUse b) {
  return a.counter == b.counter ? Rule::MixedAccumulation : Rule::SharedEvent;
}

inline constexpr const char* note_on_doubtful_size =
    "this size was measured on another release, and may have changed";

}  // namespace countercheck
