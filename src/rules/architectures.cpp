#include <fmt/core.h>

#include <algorithm>

#include "catalog/architecture.hpp"
#include "rules/families.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

const std::vector<std::string>& known_architectures(Check& check) {
  auto& known = check.known_architectures;
  if (known.empty()) known = existing_architectures(check.target);
  return known;
}

void advise(Diagnostic& diagnostic, Check& check, const Field& name) {
  const auto suggestion = suggest_architectures(name.value, known_architectures(check));
  if (suggestion.size() == 1) {
    diagnostic.help = did_you_mean(suggestion.front());
    diagnostic.fix = guessed_fix(name.span, suggestion.front());
  } else if (suggestion.size() > 1) {
    diagnostic.help = "list them one by one: " + truncated("[" + join(suggestion) + "]");
  } else {
    diagnostic.help = "list each architecture by its exact name, such as gfx942";
  }
  if (looks_like_architecture(name.value)) diagnostic.notes.emplace_back(advice_on_newer_tables);
}

}  // namespace

bool is_known_architecture(Check& check, std::string_view architecture) {
  if (is_family(architecture)) return true;
  if (check.standalone && looks_like_architecture(architecture)) return true;
  // The quick answer for the usual file; the list is worth making only for doubtful names.
  if (check.known_architectures.empty() && check.target.table.has_architecture(architecture)) {
    return true;
  }
  const auto& known = known_architectures(check);
  return std::find(known.begin(), known.end(), architecture) != known.end();
}

void report_architecture(Check& check, const Symbol& symbol, bool known, std::string_view needed) {
  const Field& name = *symbol.site.architecture;
  if (known && needed.empty()) return;
  // Through an alias, a later counter may turn the warning into an error.
  const bool is_new = check.findings.open(Rule::UnknownArchitecture, symbol, name.span) != nullptr;
  Diagnostic* diagnostic = &check.findings.last();
  if (!is_new && (needed.empty() || diagnostic->severity == Severity::Error)) return;
  if (!needed.empty()) diagnostic->severity = Severity::Error;
  diagnostic->counter = symbol.name;
  diagnostic->notes.clear();
  const std::string cause = known ? fmt::format("the {} has no counters for {}",
                                                describe_table(check.target), quote(name.value))
                                  : "unknown architecture " + quote(name.value);
  diagnostic->message =
      needed.empty()
          ? cause + ": no GPU gets this definition"
          : fmt::format("{}: {} does not exist there, so the profiler aborts on every GPU", cause,
                        quote(needed));
  if (known) {
    diagnostic->help = "remove this architecture, or use a ROCm release that has it";
  } else {
    advise(*diagnostic, check, name);
  }
}

}  // namespace countercheck
