#include "results/compute/plausibility.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/catalog/traits.hpp"
#include "results/compute/impossible.hpp"
#include "results/compute/offenders.hpp"

namespace countercheck {
namespace {

constexpr double counter_limit = 4294967295.0;

bool has_counted(const Series& series) {
  return std::any_of(series.values.begin(), series.values.end(),
                     [](double value) { return value > 0 || value < 0; });
}

bool is_all_zero(const Series& series) {
  return !has_counted(series) && std::count(series.values.begin(), series.values.end(), 0.0) > 0;
}

void add_zeros(Doubts& findings, const std::string& message, std::set<std::string> names,
               const Erratum* cause) {
  Diagnostic& finding = add_doubt(findings, message, std::move(names));
  finding.cause = "zeros";
  if (cause == nullptr) {
    finding.notes.emplace_back("unless the kernels are empty, the hardware did not count");
    finding.help = "collect it again, alone, while no other profiler or monitor uses the GPU";
    return;
  }
  finding.notes.push_back(fmt::format("on this GPU, such a counter {}", cause->effect));
  finding.help = advice_on(*cause);
}

// One 0 may be true. Those of all the counters that a known fault silences are not.
bool find_silenced(const Timeline& timeline, const std::vector<Expectation>& expectations,
                   Doubts& findings) {
  std::map<std::uint32_t, std::vector<std::size_t>> by_pass;
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    if (expectations[i].cause_of_zeros != nullptr) by_pass[timeline.series[i].pass].push_back(i);
  }
  std::vector<std::string> names;
  std::set<std::string> silenced;
  const Erratum* cause = nullptr;
  for (const auto& [pass, suspects] : by_pass) {
    const auto never_zero = std::find_if(suspects.begin(), suspects.end(), [&](std::size_t i) {
      return expectations[i].always_counts;
    });
    if (never_zero == suspects.end() ||
        !std::all_of(suspects.begin(), suspects.end(),
                     [&](std::size_t i) { return is_all_zero(timeline.series[i]); })) {
      continue;
    }
    cause = expectations[*never_zero].cause_of_zeros;
    for (const std::size_t i : suspects) {
      names.push_back(quote(timeline.series[i].name));
      silenced.insert(timeline.series[i].name);
    }
  }
  if (names.empty()) return false;
  add_zeros(findings,
            fmt::format("{} {} 0 in every dispatch", in_prose(names, 3),
                        names.size() == 1 ? "is" : "are"),
            silenced, cause);
  return true;
}

void find_idle_waves(const Timeline& timeline, const std::vector<Expectation>& expectations,
                     Doubts& findings) {
  const auto counted = [&](std::string_view pattern) {
    for (std::size_t i = 0; i < expectations.size(); ++i) {
      if (matches_pattern(expectations[i].event, pattern) && has_counted(timeline.series[i])) {
        return true;
      }
    }
    return false;
  };
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    const Expectation& expected = expectations[i];
    if (!expected.always_counts || !starts_with(expected.event, "SQ_") ||
        !is_all_zero(timeline.series[i]) || !counted("SQ_WAVES")) {
      continue;
    }
    // A kernel may be all scalar.
    if (expected.event == "SQ_INSTS_VALU" && expected.cause_of_zeros == nullptr &&
        counted("SQ_INSTS*")) {
      continue;
    }
    return add_zeros(
        findings,
        fmt::format("waves ran, but {} is 0 in every dispatch", quote(timeline.series[i].name)),
        {timeline.series[i].name}, expected.cause_of_zeros);
  }
}

bool is_stuck(const Series& series, std::size_t dispatch) {
  const double sum = series.values[dispatch];
  if (!(sum >= counter_limit)) return false;
  if (series.width == 0) return sum < 0x1p53 && std::fmod(sum, counter_limit) == 0;
  const double* first = instances_of(series, dispatch);
  return std::fmod(sum, counter_limit) == 0 ||
         std::count(first, first + series.width, counter_limit) > 0;
}

constexpr const char* shorten =
    "shorten the dispatch, as with a smaller input, and collect it again";

void find_stuck(const Series& series, const Timeline& timeline, const KernelNames& kernels,
                Doubts& findings) {
  Offenders stuck;
  for (std::size_t i = series.values.size(); i-- > 0;) {
    if (!is_stuck(series, i)) continue;
    ++stuck.count;
    stuck.example = i;
    stuck.kernels.insert(timeline.dispatches[i].kernel);
  }
  if (stuck.count == 0) return;
  Diagnostic& finding = add_on_offenders(findings, series.name, "stopped at its 32-bit limit",
                                         stuck, timeline, kernels);
  finding.notes.emplace_back(
      "an instance counts no further than 4294967295, so the true value is higher");
  finding.help = shorten;
  finding.cause = "stuck " + series.name;
}

void find_impossible_count(const Series& series, const std::string& event, Doubts& findings) {
  const auto has_wrapped = [](double value) { return value < 0 || value >= 0x1p63; };
  if (std::any_of(series.values.begin(), series.values.end(), has_wrapped)) {
    Diagnostic& finding = add_doubt(
        findings, quote(series.name) + " is negative, or has wrapped round to nearly 2^64",
        {series.name});
    finding.help = "collect it again, and use the profiler's own file";
    finding.cause = "negative " + series.name;
  } else if (has_trait(event, Trait::Clock) && is_all_zero(series) && findings.empty()) {
    add_zeros(findings, quote(series.name) + " is a clock, but it is 0 in every dispatch",
              {series.name}, nullptr);
  }
}

void find_large_share(const Column& column, const Timeline& timeline, const KernelNames& kernels,
                      Doubts& findings) {
  const Legend& legend = column.legend;
  // Counters do not start and stop at one instant. Two vector instructions can issue together.
  const bool is_loose =
      column.recipe.mixes_passes || column.recipe.has_mean_clock ||
      is_one_of(legend.name, {"valu_utilisation", "VALUBusy", "ValuPipeIssueUtil"});
  const double limit = is_loose ? 200 : 101;
  std::vector<double> scratch;
  const auto share_at = [&](std::size_t i) {
    return value_of(column.recipe, timeline.series, i, scratch);
  };
  const Offenders large = over_limit(timeline, share_at, [&](std::size_t) { return limit; });
  if (large.count == 0) return;
  Diagnostic& finding = add_on_offenders(findings, legend.name, "is a share, but it is above 100%",
                                         large, timeline, kernels);
  finding.notes.push_back(
      fmt::format("it reaches {:.0f}%. {}", share_at(large.example),
                  column.recipe.mixes_passes
                      ? "Its inputs are from different passes, which may have done different work"
                      : "One of its inputs may have overflowed, as in a long dispatch, or the GPU "
                        "is not the one named"));
  finding.help = column.recipe.mixes_passes ? "collect its inputs in one pass" : shorten;
  // A metric and the recorded counter that stands in for it have one fault.
  finding.cause = "share";
  for (const std::uint32_t index : series_of(column.recipe)) {
    finding.cause += " " + timeline.series[index].name;
  }
}

void note_mended_formulas(std::string_view name, const std::string& architecture,
                          Diagnostics& findings) {
  for (const Erratum* erratum : errata_on(architecture)) {
    if (erratum->kind != ErratumKind::WrongFormula || !has_word(erratum->counters, name)) continue;
    Diagnostic& finding = add(findings, Rule::KnownWrongCounter, {},
                              fmt::format("on {}, the {} of some releases {}",
                                          truncated(architecture), quote(name), erratum->effect),
                              advice_on(*erratum));
    finding.severity = Severity::Note;
    finding.counter = name;
    finding.cause = erratum->effect;
  }
}

}  // namespace

std::vector<Expectation> expectations_for(const Timeline& timeline, ArchitectureContext& context) {
  KnownFaults faults(context.units, context.target.release);
  const std::vector<const Erratum*> errata = errata_on(context.scope.architecture());
  std::vector<Expectation> expectations;
  for (const Series& series : timeline.series) {
    Expectation& expected = expectations.emplace_back();
    const Symbol* symbol = series.is_of_dispatch ? nullptr : context.scope.resolve(series.name);
    if (symbol == nullptr || !symbol->resolved) continue;
    const std::vector<EventUse> events = context.events.events_of(*symbol);
    if (events.size() == 1 && starts_with(series.name, events[0].counter->name)) {
      expected.event = events[0].counter->name;
      expected.always_counts =
          has_trait(expected.event, Trait::AlwaysCounts) && !ends_with(series.name, "_min");
    }
    // Where a release had a wrong formula for it, that may be why it is 0.
    const auto had_wrong_formula = [&](const Erratum* one) {
      return one->kind == ErratumKind::WrongFormula && has_word(one->counters, series.name);
    };
    expected.always_counts |= has_trait(series.name, Trait::AlwaysCounts) &&
                              std::none_of(errata.begin(), errata.end(), had_wrong_formula);
    for (const KnownFault& fault : faults.of(*symbol)) {
      if (fault.erratum->kind == ErratumKind::PowerLevel ||
          fault.erratum->kind == ErratumKind::GatedClock) {
        expected.cause_of_zeros = fault.erratum;
      }
    }
  }
  return expectations;
}

Doubts find_implausible(const Timeline& timeline, const std::vector<Expectation>& expectations,
                        const std::vector<Column>& columns, const KernelNames& kernels) {
  Doubts findings;
  if (!find_silenced(timeline, expectations, findings)) {
    find_idle_waves(timeline, expectations, findings);
  }
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    const Series& series = timeline.series[i];
    if (!expectations[i].event.empty()) {
      find_impossible_count(series, expectations[i].event, findings);
      if (expectations[i].event == "SQ_WAVES") {
        find_too_many_waves(series, timeline, kernels, findings);
      }
      if (has_trait(expectations[i].event, Trait::Clock)) {
        find_too_fast_clock(series, timeline, kernels, findings);
      }
    }
    if (!series.is_of_dispatch) find_stuck(series, timeline, kernels, findings);
  }
  for (const Column& column : columns) {
    if (column.legend.origin == Origin::Standard) {
      find_rate_over_peak(column, timeline, kernels, findings);
    }
    // A user's percentage need not be a share.
    if (column.legend.unit == "percent" && column.legend.origin != Origin::Own) {
      find_large_share(column, timeline, kernels, findings);
    }
  }
  return findings;
}

void note_known_wrong(const Symbol& symbol, KnownFaults& faults, std::string_view architecture,
                      Diagnostics& findings) {
  for (const auto [erratum, counter] : faults.of(symbol)) {
    if (!gives_wrong_values(erratum->kind) || faults.cancels(*erratum, symbol)) continue;
    Diagnostic& finding = add(
        findings, Rule::KnownWrongCounter, {},
        fmt::format("on {}, {} {}", truncated(architecture), quote(counter->name), erratum->effect),
        advice_on(*erratum));
    finding.severity = Severity::Note;
    finding.counter = counter->name;
    finding.cause = erratum->effect;
  }
}

Doubts find_known_wrong(const std::vector<Column>& columns, ArchitectureContext& context) {
  KnownFaults faults(context.units, context.target.release);
  Doubts doubts;
  for (const Column& column : columns) {
    Diagnostics findings;
    const Symbol* symbol = context.scope.resolve(column.legend.name);
    if (symbol == nullptr || !symbol->resolved) continue;
    // Results do not say which release computed them, and without --rocm it is taken for the
    // latest.
    if (column.legend.origin == Origin::Recorded &&
        context.target.release.version == latest_release().version) {
      note_mended_formulas(symbol->name, context.scope.architecture(), findings);
    }
    note_known_wrong(*symbol, faults, context.scope.architecture(), findings);
    for (Diagnostic& finding : findings) {
      doubts.push_back({std::move(finding), {column.legend.name}});
    }
  }
  return doubts;
}

}  // namespace countercheck
