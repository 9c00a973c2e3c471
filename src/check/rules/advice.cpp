#include "check/rules/advice.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "check/rules/substitutes.hpp"
#include "model/analysis/metrics.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/search.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

// A generated file may have thousands of wrong names.
constexpr std::size_t most_searches_by_words = 20;

// Names that agent_info.csv or the older rocprof have, but expressions do not.
std::string_view help_for_lookalike(std::string_view name) {
  if (name == "cu_count") return "write CU_NUM, or (simd_count/simd_per_cu)";
  if (name == "num_shader_banks") return "write (array_count/simd_arrays_per_engine)";
  if (name == "max_waves_per_cu") return "write (max_waves_per_simd*simd_per_cu)";
  if (name == "XCC_NUM") return "write the number of your GPU's XCCs";
  if (name == "KERNEL_DURATION") {
    return "only a metric sees the time, as duration_ns; GRBM_GUI_ACTIVE counts cycles";
  }
  const auto words = split(name, "_");
  if (!words.empty() && is_one_of(upper_case(words.front()), {"MALL", "L3", "LLC", "INFINITY"})) {
    return "no table counts the Infinity Cache (MALL); memory_read_bytes has its hits and its "
           "misses together";
  }
  if (find_dimension(name)) return "a dimension stands only in the list of a reduce or a select";
  return {};
}

std::string describe_all(const std::vector<ReleaseRange>& ranges) {
  std::vector<std::string> texts;
  texts.reserve(ranges.size());
  for (const ReleaseRange range : ranges) texts.push_back(describe(range));
  return join(texts, " and in ");
}

// The first of the ranges that starts after the target's table.
std::optional<Version> next_start(const std::vector<ReleaseRange>& ranges, const Release& release) {
  for (const ReleaseRange range : ranges) {
    if (require_release(version_name(range.first)).table > release.table) return range.first;
  }
  return std::nullopt;
}

// For a name that someone made up, such as DRAM_READ_BYTES: the standard metric that has all its
// words.
std::string_view metric_by_words(std::string_view name, Scope& scope) {
  const WordSearch search(name);
  if (search.size() < 2) return {};
  std::map<WordSearch::Score, std::string_view, std::greater<>> by_score;
  for (const Counter& metric : standard_metrics()) {
    const Definition* definition = definition_on(metric, scope.architecture());
    if (definition == nullptr) continue;
    const std::string_view description = definition->description.value;
    const Meaning meaning{{},
                          std::string(description.substr(0, description.find('.'))),
                          std::string(metric.unit.value)};
    const auto score = search.score(metric.name.value, meaning, {});
    if (score && score->first == search.size() &&
        why_metric_is_missing(metric.name.value, scope).empty()) {
      by_score.emplace(*score, metric.name.value);
    }
  }
  return by_score.empty() ? "" : by_score.begin()->second;
}

}  // namespace

std::string_view NameAdvisor::suggest_name(std::string_view name, std::string_view user) {
  if (!typos_) {
    auto names = scope_.counter_names();
    for (const auto constant : usable_constants()) names.push_back(constant);
    if (kinds_ == NameKinds::CountersAndMetrics) {
      for (const auto metric : scope_.metric_names()) names.push_back(metric);
      names.insert(names.end(), std::begin(dispatch_values), std::end(dispatch_values));
    }
    typos_.emplace(std::move(names));
  }
  return typos_->meant_by(name, user);
}

std::string_view NameAdvisor::advise(Finding& finding, std::string_view name,
                                     std::string_view user) {
  has_searched_ = true;
  if (scope_.architecture().empty()) {
    auto suggestion = suggest_name(name, user);
    if (scope_.find(suggestion) == nullptr) suggestion = {};
    finding.help = suggestion.empty()
                       ? "add it to 'inputs', or pass --arch to use a table's formulas"
                       : did_you_mean(suggestion);
    return suggestion;
  }
  return advise_on_misplaced(finding, name, user) ? "" : advise_from_tables(finding, name, user);
}

bool NameAdvisor::advise_on_misplaced(Finding& finding, std::string_view name,
                                      std::string_view user) {
  if (const auto help = help_for_lookalike(name); !help.empty()) {
    finding.help = help;
    return true;
  }
  if (std::string reason = why_metric_is_missing(name, scope_); !reason.empty()) {
    finding.notes.push_back("it is a standard metric, but " + reason);
    finding.help = "'countercheck list --kind metric' shows those that the target has";
    return true;
  }
  if (scope_.find_for_metric(name) != nullptr) {
    finding.notes.push_back(quote(name) + (is_dispatch_value(name)
                                               ? " is known only to metrics"
                                               : " is a metric, and the profiler knows none"));
    finding.help = user.empty()
                       ? "'countercheck run' collects a metric's inputs, and 'eval' computes it"
                       : "make this a metric too, under 'countercheck:'";
    return true;
  }
  if (auto own = scope_.definitions().architectures_of(name); !own.empty()) {
    sort_architectures(own);
    finding.notes.push_back(fmt::format("{} is defined only for {}", quote(name), in_prose(own)));
    finding.help = "add ";
    finding.help_after_architectures = " to its architectures";
    return true;
  }
  if (&scope_.table() != &target_.table && target_.table.find(name, scope_.architecture())) {
    finding.help = "the file replaces the table: define it here, or leave out --standalone";
    return true;
  }
  return false;
}

std::string_view NameAdvisor::advise_from_tables(Finding& finding, std::string_view name,
                                                 std::string_view user) {
  std::vector<std::string> elsewhere;
  for (std::string& architecture : scope_.table().architectures_of(name)) {
    if (!is_family(architecture)) elsewhere.push_back(std::move(architecture));
  }
  if (!elsewhere.empty()) {
    finding.notes.push_back(fmt::format("{} exists on {}", quote(name), in_prose(elsewhere)));
  }
  const auto releases = releases_having(name, scope_.architecture());
  if (!releases.empty()) {
    finding.notes.push_back(
        fmt::format("{} has it in {}", truncated(scope_.architecture()), describe_all(releases)));
  }
  const auto next = next_start(releases, target_.release);
  const Substitute substitute = find_substitute(name, scope_, target_);
  finding.help = !user.empty() && substitute.name == user ? "" : substitute.help;
  if (!finding.help.empty() && !substitute.name.empty()) return scope_.find(substitute.name)->name;
  if (next) {
    finding.help = fmt::format("use ROCm {} or later{}", version_name(*next),
                               finding.help.empty() ? "" : "; or " + finding.help);
  }
  if (!finding.help.empty()) return {};
  // A name that exists on another architecture is no typo.
  const BuiltInRows rows = built_in_rows_named(name);
  const auto suggestion =
      rows.first == rows.last && elsewhere.empty() ? suggest_name(name, user) : "";
  if (!suggestion.empty() && scope_.find_for_metric(suggestion) == nullptr) {
    finding.notes.push_back(
        fmt::format("it may mean {}, which is missing here too", quote(suggestion)));
    return advise(finding, suggestion, user);
  }
  if (!suggestion.empty()) {
    finding.help = did_you_mean(suggestion);
  } else if (const auto metric = elsewhere.empty() && releases.empty() &&
                                         ++searches_by_words_ <= most_searches_by_words
                                     ? metric_by_words(name, scope_)
                                     : "";
             !metric.empty() && metric != user) {
    finding.help = fmt::format(
        "by its words, this is the metric {}, which 'countercheck run' collects; a counter of your "
        "own needs a definition",
        metric);
  } else if (elsewhere.empty() && releases.empty()) {
    finding.help = target_.table.file() == nullptr ? advice_on_newer_tables
                                                   : "check the spelling, or define the counter";
  } else {
    finding.help = "nothing is known to count the same on ";
    finding.help_after_architectures = "; 'countercheck list WORDS' searches by meaning";
  }
  return suggestion;
}

bool NameAdvisor::blames_architecture(std::string_view name, Span use,
                                      const std::function<void(Finding)>& report) {
  for (const std::string& listed : scope_.definitions().architectures_of(name)) {
    if (blamed_architectures_.count(listed) > 0) return true;
    if (is_family(listed) || scope_.table().has_architecture(listed) ||
        is_without_counters(listed)) {
      continue;
    }
    const std::vector<std::string> known = existing_architectures(target_);
    if (std::count(known.begin(), known.end(), listed) > 0) continue;
    const auto meant = suggest_architectures(listed, known);
    if (std::count(meant.begin(), meant.end(), scope_.architecture()) == 0) continue;
    blamed_architectures_.insert(listed);
    Scope there(scope_.definitions(), scope_.table(), listed);
    const auto resolves = [&](Symbol* symbol) { return there.link(*symbol).resolved; };
    if (!std::all_of(there.defined().begin(), there.defined().end(), resolves)) return true;
    Finding finding(Rule::UnknownArchitecture, use, name);
    finding.severity = Severity::Error;
    finding.reach = Reach::Profiler;
    finding.message =
        fmt::format("{} is defined for the unknown architecture {}, so it does not exist on ",
                    quote(name), quote(listed));
    finding.message_after_architectures = "";
    finding.help = "correct the architecture in its definition";
    report(std::move(finding));
    return true;
  }
  return false;
}

void describe_missing(Finding& finding, std::string_view name, const Scope& scope,
                      std::string consequence) {
  if (scope.architecture().empty()) {
    finding.message = quote(name) + " is not in the values file";
    return;
  }
  finding.message = quote(name) + " does not exist on ";
  finding.message_after_architectures = "";
  finding.consequence = std::move(consequence);
}

void describe_later_release(Diagnostic& diagnostic, std::string_view name, const Target& target) {
  const Release& release = target.release;
  diagnostic.message =
      release.next_table != release.table
          ? fmt::format("{} came after ROCm {}, so {} may not have it", quote(name),
                        version_name(release.table), describe_release(release.name))
          : fmt::format("{} may lack {}: the sources of its table leave that name in doubt",
                        describe_release(release.name), quote(name));
  diagnostic.help = "to be sure, pass that release's own table with --table";
}

std::optional<std::string> advice_on_release_with(std::string_view architecture,
                                                  const Release& release) {
  const auto next = next_start(releases_having({}, architecture), release);
  if (!next) return std::nullopt;
  return fmt::format("use ROCm {} or later", version_name(*next));
}

}  // namespace countercheck
