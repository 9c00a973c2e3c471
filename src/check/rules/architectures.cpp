#include <algorithm>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

const std::vector<std::string>& known_architectures(Check& check) {
  auto& known = check.known_architectures;
  if (known.empty()) known = existing_architectures(check.target);
  return known;
}

// False if the name is no GPU's.
bool advise_on_gpu(Diagnostic& diagnostic, const Definition& definition, const Field& name) {
  const KnownGpu* gpu = find_known_gpu(name.value);
  if (gpu == nullptr) return false;
  const std::string architecture(gpu->architecture);
  diagnostic.help = fmt::format("this is a GPU: write its architecture, {}", architecture);
  const auto is_the_same = [&](const Field& other) {
    const KnownGpu* other_gpu =
        other.span.begin < name.span.begin ? find_known_gpu(other.value) : nullptr;
    return other.value == architecture ||
           (other_gpu != nullptr && other_gpu->architecture == architecture);
  };
  if (std::any_of(definition.architectures.begin(), definition.architectures.end(), is_the_same)) {
    diagnostic.help = fmt::format(
        "this is a GPU, and its architecture {} is listed already: remove it", architecture);
  } else {
    diagnostic.fix = safe_fix("Write " + architecture, name.span, architecture);
  }
  return true;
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

// Every listed name gets a namespace of its own (counters/metrics.cpp: loadYAML).
void report_architecture(ArchitectureCheck& check, const Symbol& symbol, bool known,
                         std::string_view needed) {
  if (known && needed.empty()) return;
  const Field& name = *symbol.site.architecture;
  Finding finding(Rule::UnknownArchitecture, name.span, symbol.name);
  const bool is_real = known || is_without_counters(name.value);
  const std::string cause = is_real
                                ? fmt::format("the {} has no counters for {}",
                                              describe_table(check.file.target), quote(name.value))
                                : "unknown architecture " + quote(name.value);
  if (needed.empty()) {
    finding.message = is_real ? cause : cause + ": no GPU gets this definition";
  } else {
    finding.severity = Severity::Error;
    finding.reach = Reach::Profiler;
    finding.message = fmt::format("{}, and {} does not exist there", cause, quote(needed));
    finding.consequence = "the profiler aborts on every GPU";
  }
  if (is_real) {
    const auto later = advice_on_release_with(name.value, check.file.target.release);
    finding.help =
        "remove this architecture, or " + later.value_or("use a ROCm release that has it");
  } else if (!advise_on_gpu(finding, *symbol.site.definition, name)) {
    advise(finding, check.file, name);
  }
  check.report(std::move(finding));
}

}  // namespace countercheck
