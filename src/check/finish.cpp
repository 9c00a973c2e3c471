#include "check/finish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "check/ignores.hpp"
#include "check/spare_text.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {

namespace {

// False if the rule is turned off.
bool apply_severity(Diagnostic& diagnostic, const Severities& severities) {
  const auto configured = severities.find(diagnostic.rule);
  if (configured == severities.end()) return true;
  diagnostic.severity = configured->second.value_or(Severity::Note);
  return configured->second || diagnostic.is_refusal;
}

bool harms_everyone(const Diagnostic& diagnostic, const Release& release) {
  return diagnostic.counter.empty() || diagnostic.reach == Reach::Profiler ||
         (diagnostic.reach == Reach::Validated && has(release, Behaviour::Validates));
}

bool is_asked_for(const Diagnostic& diagnostic, const Demand& demand) {
  return demand.counters.count(diagnostic.counter) > 0;
}

bool is_on_architectures_of(const Diagnostic& diagnostic, const Demand& demand) {
  const auto& where = diagnostic.architectures;
  return where.empty() ||
         std::find_first_of(where.begin(), where.end(), demand.architectures.begin(),
                            demand.architectures.end()) != where.end();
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

// Each architecture, release and job tells of it once, perhaps each at another place.
void keep_one_finding_on_zeros(Diagnostics& diagnostics) {
  Severity worst = Severity::Note;
  for (const Diagnostic& one : diagnostics) {
    if (one.rule == Rule::MayReadZero) worst = std::max(worst, one.severity);
  }
  bool has_one = false;
  const auto is_spare = [&](const Diagnostic& one) {
    return one.rule == Rule::MayReadZero && (one.severity < worst || std::exchange(has_one, true));
  };
  diagnostics.erase(std::remove_if(diagnostics.begin(), diagnostics.end(), is_spare),
                    diagnostics.end());
}

bool is_wanted_from_support(const Diagnostic& diagnostic, Demand* demand,
                            const Settings& settings) {
  const bool is_error = diagnostic.severity == Severity::Error;
  if (demand == nullptr) return is_error;
  if (diagnostic.severity == Severity::Note) return false;
  if (is_error && demand->wants_every_error) return true;
  if (harms_everyone(diagnostic, settings.target->release) &&
      (is_error || starts_collection(settings.purpose))) {
    return true;
  }
  if (!is_on_architectures_of(diagnostic, *demand)) return false;
  if (is_asked_for(diagnostic, *demand)) return true;
  if (is_error) demand->faulty_others.insert(diagnostic.counter);
  return false;
}

}  // namespace

void add_to_demand(Demand& demand, const Symbol& symbol) {
  std::unordered_set<const Symbol*> seen;
  std::vector<const Symbol*> pending{&symbol};
  while (!pending.empty()) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || !seen.insert(next).second) continue;
    demand.wants_every_error |= is_placeholder(*next);
    // A file's counter that is in the demand has brought all that it uses.
    const bool is_new = demand.counters.emplace(next->name).second;
    if (is_new || next->site.document == nullptr) {
      pending.insert(pending.end(), next->operands.begin(), next->operands.end());
    }
  }
}

FileReport finish(RawFindings raw, const Settings& settings) {
  FileReport file = std::move(raw.file);
  file.spare = spare_text(file.diagnostics);
  keep_one_finding_on_zeros(file.diagnostics);
  if (raw.yaml != nullptr) {
    apply_ignores(*file.source, *raw.yaml, raw.commands, file.diagnostics, raw.on_any_target);
  }
  Diagnostics kept;
  kept.reserve(file.diagnostics.size());
  for (Diagnostic& diagnostic : file.diagnostics) {
    if (!applies(diagnostic.concern, settings.purpose) ||
        !apply_severity(diagnostic, settings.severities)) {
      continue;
    }
    if (file.is_supporting && !is_wanted_from_support(diagnostic, raw.demand, settings)) {
      continue;
    }
    kept.push_back(std::move(diagnostic));
  }
  file.diagnostics = fold_repeats(std::move(kept));
  return file;
}

void apply_severities(Diagnostics& diagnostics, const Severities& severities) {
  Diagnostics kept;
  for (Diagnostic& one : diagnostics) {
    if (apply_severity(one, severities)) kept.push_back(std::move(one));
  }
  diagnostics = std::move(kept);
}

void report_on_argument(Report& report, const std::string& argument, Diagnostics diagnostics,
                        const Settings& settings) {
  const auto source = std::make_shared<const Source>(make_source("<argument>", argument));
  FileReport file = finish({{source, std::move(diagnostics)}}, settings);
  if (!file.diagnostics.empty()) report.files.push_back(std::move(file));
}

void refuse_argument(Report& report, const std::string& argument, Span span, const Refusal& refusal,
                     const Settings& settings, const std::string& counter) {
  Diagnostics diagnostics;
  add_refusal(diagnostics, Rule::NotComputable, span, refusal.what(), refusal.help).counter =
      counter;
  report_on_argument(report, argument, std::move(diagnostics), settings);
}

}  // namespace countercheck
