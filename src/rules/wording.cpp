#include "rules/wording.hpp"

#include <fmt/core.h>

namespace countercheck {

std::string with_edit(std::string_view formula, const Edit& edit) {
  constexpr std::size_t context = 50;
  const bool cut_before = edit.span.begin > context;
  const bool cut_after = formula.size() - edit.span.end > context;
  const std::string text =
      fmt::format("{}{}{}", cut_before ? "…" : formula.substr(0, edit.span.begin), edit.text,
                  cut_after ? "…" : formula.substr(edit.span.end));
  return truncated(join(split(text, "\n"), " "), 400);
}

void describe_accum_prev(Diagnostic& diagnostic, std::string_view name) {
  diagnostic.message = fmt::format(
      "{} accumulates whichever event lands in the slot before it, which you cannot choose",
      quote(name));
  diagnostic.help = fmt::format("define a counter as accumulate(LEVEL_COUNTER,{})",
                                ends_with(name, "HIRES") ? "HIGH_RES" : "LOW_RES");
}

std::string describe_clash(EventUse a, EventUse b) {
  if (a.counter == b.counter) {
    return fmt::format("{} and {} share one list of records, so both report their sum", describe(a),
                       describe(b));
  }
  return fmt::format(
      "{} and {} are both event {} of {}: only one gets records, and the profiler "
      "aborts on the other",
      describe(a), describe(b), event_number(*a.counter), truncated(a.counter->block));
}

}  // namespace countercheck
