#include "check/finish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "check/ignores.hpp"
#include "check/merge.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {

namespace {

// False if the rule is turned off.
bool apply_severity(Finding& diagnostic, const Severities& severities) {
  const auto configured = severities.find(diagnostic.rule);
  if (configured == severities.end()) return true;
  diagnostic.severity = configured->second.value_or(Severity::Note);
  if (diagnostic.is_of_older_releases) {
    diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
  }
  return configured->second || diagnostic.is_blocking;
}

bool is_told_by_its_cause(const Finding& finding, const Severities& severities) {
  if (!finding.follows_from) return false;
  const auto configured = severities.find(*finding.follows_from);
  return configured == severities.end() || configured->second == Severity::Error;
}

bool harms_everyone(const Diagnostic& diagnostic, const Release& release) {
  return diagnostic.counter.empty() || diagnostic.reach == Reach::Profiler ||
         (diagnostic.reach == Reach::Validated && has(release, Behaviour::Validates));
}

bool is_asked_for(const Diagnostic& diagnostic, const NeededCounters& needed) {
  return needed.counters.count(diagnostic.counter) > 0;
}

bool is_on_architectures_of(const Diagnostic& diagnostic, const NeededCounters& needed) {
  const auto& where = diagnostic.architectures;
  return where.empty() ||
         std::find_first_of(where.begin(), where.end(), needed.architectures.begin(),
                            needed.architectures.end()) != where.end();
}

// A generated file repeats one wrong name in hundreds of counters. The first finding then stands
// for all, and its fix mends them all.
Diagnostics fold_repeats(Diagnostics diagnostics) {
  constexpr std::size_t most_alike = 10;
  const auto key_of = [](const Diagnostic& one) {
    return std::make_tuple(one.rule, one.severity, one.message);
  };
  std::map<std::tuple<Rule, Severity, std::string>, std::vector<Diagnostic*>> series;
  for (Diagnostic& one : diagnostics) {
    if (one.rule == Rule::UnknownArchitecture || one.rule == Rule::UnknownCounter) {
      series[key_of(one)].push_back(&one);
    }
  }
  std::unordered_set<const Diagnostic*> folded;
  for (const auto& [key, alike] : series) {
    if (alike.size() <= most_alike) continue;
    Diagnostic& first = *alike.front();
    first.notes.push_back(
        fmt::format("the same holds in {} more places of this file", alike.size() - 1));
    for (auto other = alike.begin() + 1; other != alike.end(); ++other) {
      folded.insert(*other);
      const auto& fix = (*other)->fix;
      if (first.fix && fix) {
        first.fix->edits.insert(first.fix->edits.end(), fix->edits.begin(), fix->edits.end());
      }
    }
  }
  if (folded.empty()) return diagnostics;
  Diagnostics kept;
  for (Diagnostic& one : diagnostics) {
    if (folded.count(&one) == 0) kept.push_back(std::move(one));
  }
  return kept;
}

void remove_findings(std::vector<Judgement>& uses,
                     const std::function<bool(const Finding&)>& is_unwanted) {
  for (Judgement& use : uses) {
    use.findings.erase(std::remove_if(use.findings.begin(), use.findings.end(), is_unwanted),
                       use.findings.end());
  }
}

// Each architecture, release and job tells of it once, perhaps each at another place.
void keep_one_finding_on_zeros(std::vector<Judgement>& uses) {
  const Finding* first = nullptr;
  for (const Judgement& use : uses) {
    for (const Finding& one : use.findings) {
      if (one.rule != Rule::MayReadZero || !applies(one.concern, use.settings.purpose)) continue;
      const bool is_better = first == nullptr || one.severity > first->severity ||
                             (one.severity == first->severity && one.span < first->span);
      if (is_better) first = &one;
    }
  }
  if (first == nullptr) return;
  remove_findings(uses, [kept = mistake_of(*first)](const Finding& one) {
    return one.rule == Rule::MayReadZero && mistake_of(one) != kept;
  });
}

void drop_needless_call_for_target(std::vector<Judgement>& uses) {
  const auto has_hardware = [](const Judgement& use) {
    return !use.settings.target->architectures.empty();
  };
  if (std::none_of(uses.begin(), uses.end(), has_hardware)) return;
  remove_findings(uses, [](const Finding& one) { return one.rule == Rule::NeedsTarget; });
}

MergeContext context_for(const FileFacts& file, const std::vector<Judgement>& uses) {
  MergeContext context{{}, {}, file.is_list, file.is_in_branch};
  for (const Judgement& use : uses) {
    for (const auto& target : all_targets(use.settings)) {
      context.targets.push_back(target);
      if (use.is_own) context.own_targets.push_back(target);
    }
  }
  return context;
}

bool is_wanted_from_support(const Finding& diagnostic, NeededCounters* needed,
                            const Settings& settings) {
  const Target& target = diagnostic.target != nullptr ? *diagnostic.target : *settings.target;
  const bool is_error = diagnostic.severity == Severity::Error;
  if (needed == nullptr) return is_error || diagnostic.is_of_older_releases;
  if (diagnostic.severity == Severity::Note) return false;
  if (is_error && needed->wants_every_error) return true;
  if (harms_everyone(diagnostic, target.release) &&
      (is_error || starts_collection(settings.purpose))) {
    return true;
  }
  if (!is_on_architectures_of(diagnostic, *needed)) return false;
  if (is_asked_for(diagnostic, *needed)) return true;
  if (is_error) needed->faulty_others.insert(diagnostic.counter);
  return false;
}

}  // namespace

void add_needed(NeededCounters& needed, const Symbol& symbol) {
  std::unordered_set<const Symbol*> seen;
  std::vector<const Symbol*> pending{&symbol};
  while (!pending.empty()) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || !seen.insert(next).second) continue;
    needed.wants_every_error |= is_placeholder(*next);
    // A file's counter that is needed has brought all that it uses.
    const bool is_new = needed.counters.emplace(next->name).second;
    if (is_new || next->site.document == nullptr) {
      pending.insert(pending.end(), next->operands.begin(), next->operands.end());
    }
  }
}

FileReport finish(FileFacts file, std::vector<Judgement> uses, NeededCounters* needed) {
  if (std::none_of(uses.begin(), uses.end(), [](const Judgement& use) { return use.is_own; })) {
    for (Judgement& use : uses) use.is_own = true;
  }
  keep_one_finding_on_zeros(uses);
  drop_needless_call_for_target(uses);
  if (file.yaml != nullptr) apply_ignores(file, uses);

  Findings kept;
  for (Judgement& use : uses) {
    for (Finding& finding : use.findings) {
      finding.is_of_own_use = use.is_own;
      if (applies(finding.concern, use.settings.purpose) &&
          !is_told_by_its_cause(finding, use.settings.severities) &&
          apply_severity(finding, use.settings.severities) &&
          (!file.report.is_supporting || is_wanted_from_support(finding, needed, use.settings))) {
        kept.push_back(std::move(finding));
      }
    }
  }
  file.report.is_whole_table = uses.front().is_whole_table;
  file.report.diagnostics = fold_repeats(merge(std::move(kept), context_for(file, uses)));
  return std::move(file.report);
}

FileReport finish_report(FileReport file, const Settings& settings, const YamlDocument* yaml) {
  Judgement use{settings, {}};
  append(use.findings, std::exchange(file.diagnostics, {}));
  return finish({std::move(file), yaml}, {std::move(use)});
}

void report_on_argument(Report& report, const std::string& argument, Diagnostics diagnostics,
                        const Settings& settings) {
  const auto source = std::make_shared<const Source>(make_source("<argument>", argument));
  FileReport file = finish_report({source, std::move(diagnostics)}, settings);
  if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
}

void report_not_computable(Report& report, const std::string& argument, Span span,
                           const CannotCompute& reason, const Settings& settings,
                           const std::string& counter) {
  Diagnostics diagnostics;
  add_blocking_error(diagnostics, Rule::NotComputable, span, reason.what(), reason.help).counter =
      counter;
  report_on_argument(report, argument, std::move(diagnostics), settings);
}

}  // namespace countercheck
