#include "check/rules/errata.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"

namespace countercheck {
namespace {

// "'FETCH_SIZE'", or "'MINE' uses 'FETCH_SIZE', which".
std::string subject_of(const KnownFault& fault, const Symbol& used) {
  if (fault.counter == &used) return quote(used.name);
  return fmt::format("{} uses {}, which", quote(used.name), quote(fault.counter->name));
}

void state_effect(Finding& finding, const KnownFault& fault, const Symbol& used) {
  finding.message = "on ";
  finding.message_after_architectures =
      fmt::format(", {} {}", subject_of(fault, used), fault.erratum->effect);
  finding.help = advice_on(*fault.erratum);
}

}  // namespace

std::optional<Finding> ErrataCheck::finding_on_zeros(const KnownFault& fault, const Symbol& used,
                                                     Span span) {
  if (std::exchange(has_told_of_zeros_, true)) return std::nullopt;
  Finding finding(Rule::MayReadZero, span);
  state_effect(finding, fault, used);
  if (fault.erratum->kind != ErratumKind::PowerLevel) return finding;
  bool is_seen_right = false;
  for (const Gpu& gpu : target_.machine) {
    if (gpu.architecture != scope_.architecture() || gpu.power_level.empty()) continue;
    if (starts_with(gpu.power_level, "profile_")) {
      is_seen_right = true;
    } else {
      finding.severity = Severity::Warning;
      finding.notes.push_back(
          fmt::format("{} is at the level {} now, and not at 'profile_standard'", gpu.name,
                      quote(gpu.power_level)));
    }
  }
  if (is_seen_right && finding.notes.empty()) return std::nullopt;
  for (const KnownFault& other : faults_.of(used)) {
    if (other.erratum->kind != ErratumKind::SharedPass) continue;
    finding.notes.push_back(fmt::format("it also {} ({}): {}", other.erratum->effect,
                                        describe(other.erratum->certainty), other.erratum->cure));
  }
  return finding;
}

std::vector<Finding> ErrataCheck::findings_on(const Symbol& used, Span span, const Symbol* user) {
  std::vector<Finding> findings;
  for (const KnownFault& fault : faults_.of(used)) {
    const Erratum& erratum = *fault.erratum;
    if (erratum.kind == ErratumKind::Other ||
        (user != nullptr && faults_.cancels(erratum, *user))) {
      continue;
    }
    if (gives_zeros(erratum.kind)) {
      std::optional<Finding> finding = finding_on_zeros(fault, used, span);
      if (!finding) continue;
      // Where counters are collected, the list tells of it.
      if (user != nullptr) finding->concern = Concern::DefinitionFile;
      findings.push_back(std::move(*finding));
      continue;
    }
    Finding& finding = findings.emplace_back(Rule::KnownWrongCounter, span);
    state_effect(finding, fault, used);
    finding.cause = erratum.effect;
    finding.notes.push_back(fmt::format("{}: {}", describe(erratum.certainty), erratum.source));
    // A plan shows the finding in the file that defines the counter.
    if (user == nullptr && used.source != nullptr) finding.concern = Concern::ListFile;
  }
  for (Finding& finding : findings) finding.counter = (user != nullptr ? *user : used).name;
  return findings;
}

}  // namespace countercheck
