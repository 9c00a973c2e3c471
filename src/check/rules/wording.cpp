#include "check/rules/wording.hpp"

#include "base/format.hpp"

namespace countercheck {

std::string edited(std::string_view text, Span part, const std::vector<Edit>& edits) {
  std::string result;
  for (const Edit& edit : edits) {
    result.append(slice(text, {part.begin, edit.span.begin})).append(edit.text);
    part.begin = edit.span.end;
  }
  return result.append(slice(text, part));
}

std::string as_one_line(std::string_view formula) { return join(split(formula, " \t\r\n"), " "); }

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
