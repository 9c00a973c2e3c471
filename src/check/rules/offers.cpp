#include "check/rules/offers.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/wording.hpp"

namespace countercheck {
namespace {

/// How many errors and warnings of each rule each counter has. The edited one has no name here.
using Tally = std::map<std::tuple<std::string, Rule, Severity>, int>;

/// One architecture's definitions, with `formula` in the place of the edited text.
struct Trial {
  const Source& source;
  const Target& target;
  Purpose purpose;
  const Neighbours& neighbours;
  std::string_view architecture;
  const std::vector<DefinitionSite>& edited;  // None for a formula that no file holds.
  const Neighbourhood& around;
  bool is_metric;
};

bool is_edited(const Trial& trial, const DefinitionSite& site) {
  return std::any_of(trial.edited.begin(), trial.edited.end(),
                     [&](const DefinitionSite& one) { return one.definition == site.definition; });
}

Tally tally_of(Check& check, const Trial& trial) {
  Findings findings = check.findings.take();
  for (const auto& [start, partial] : check.on_some_gpus.by_start) {
    findings.emplace_back(partial.finding);
  }
  Tally tally;
  for (const Finding& one : findings) {
    const auto is_its = [&](const DefinitionSite& site) {
      return site.counter->name.value == one.counter;
    };
    const bool is_of_edited = std::any_of(trial.edited.begin(), trial.edited.end(), is_its);
    if (one.severity > Severity::Note && applies(one.concern, trial.purpose)) {
      ++tally[{is_of_edited ? "" : one.counter, one.rule, one.severity}];
    }
  }
  return tally;
}

Tally judge_with(const Trial& trial, std::string_view formula) {
  std::deque<Definition> copies;
  std::vector<DefinitionSite> sites = trial.around.sites;
  for (DefinitionSite& site : sites) {
    if (formula.empty() || !is_edited(trial, site)) continue;
    Definition& copy = copies.emplace_back(*site.definition);
    copy.expression = {formula, copy.expression.span, copy.node};
    copy.block = copy.event = {};
    site.definition = &copy;
  }
  DefinitionIndex definitions(trial.architecture, std::move(sites));
  const bool has_inputs = is_targeted(trial.target, trial.architecture);
  Scope scope(definitions, trial.neighbours.table, trial.architecture,
              has_inputs ? trial.neighbours.inputs : Inputs());
  std::vector<const Symbol*> symbols;
  for (Symbol* symbol : scope.defined()) symbols.push_back(&scope.link(*symbol));
  const Source alone = make_source({}, std::string(formula));
  if (trial.edited.empty()) {
    symbols.push_back(&scope.add_formula(
        alone, trial.is_metric ? DefinitionKind::Metric : DefinitionKind::Counter));
  }
  Check check{trial.edited.empty() ? alone : trial.source, trial.target, trial.purpose};
  ScopeFacts facts(scope, trial.target);
  ArchitectureCheck here(check, facts);
  here.targeted = true;
  here.symbols = std::move(symbols);
  here.cycles = scope.cycles();
  check_symbols(here);
  if (!formula.empty()) check_syntax(check, {definitions.formula(formula), nullptr, {}, {}});
  return tally_of(check, trial);
}

// These tell of what the author meant, which a fault of spelling or of order may have hidden.
bool is_about_intent(Rule rule) {
  constexpr Rule rules[] = {Rule::UnreducedRatio,    Rule::SummedRatios,    Rule::SummedClock,
                            Rule::TotalPerInstance,  Rule::MixedUnits,      Rule::MisscaledShare,
                            Rule::MissingAccumulate, Rule::WrongRequestSize};
  return std::count(std::begin(rules), std::end(rules), rule) > 0;
}

bool is_improvement(Tally before, const Tally& after, Rule mended, Change change) {
  for (const auto& [key, number] : after) {
    const auto& [counter, rule, severity] = key;
    const bool is_uncovered = change != Change::OtherValues && is_about_intent(rule);
    if (number > before[key] && !is_uncovered) return false;
    if (!counter.empty()) continue;
    if (rule == mended && (change != Change::Spelling || number >= before[key])) return false;
    if (change != Change::Spelling && severity == Severity::Error) return false;
    // A new value that means nothing is no better than the old one.
    if (change == Change::OtherValues &&
        (rule == Rule::MisscaledShare || rule == Rule::MissingAccumulate)) {
      return false;
    }
  }
  return true;
}

// Whether the YAML, once edited, still holds the formula that is meant.
bool reads_back(Check& check, const Definition& definition, const Edit& edit,
                std::string_view meant) {
  const Field& field = definition.expression;
  const Fix fix = check.replace_formula(&definition, edit.span, edit.text);
  const Span place = fix.edits.front().span;
  if (place.begin < field.span.begin || place.end > field.span.end) return false;
  const std::string entry = "x: " + edited(check.source.text, field.span, fix.edits);
  const Source text = make_source({}, field.node->in_flow ? "{" + entry + "}" : entry);
  Diagnostics faults;
  const YamlDocument yaml = parse_yaml(text, faults);
  const YamlNode* value = yaml.root != nullptr ? value_at(*yaml.root, "x") : nullptr;
  return value != nullptr && yaml.root->children.size() == 2 &&
         as_one_line(value->value) == as_one_line(meant);
}

bool passes_trials(Check& check, const Advised& advised, Rule rule, const std::string& formula,
                   Change change) {
  Neighbours& neighbours = *check.neighbours;
  std::map<std::string_view, std::vector<DefinitionSite>> sharing{{advised.architecture, {}}};
  if (advised.definition != nullptr) sharing = neighbours.sharing_text_with(*advised.definition);
  for (const auto& [architecture, edited] : sharing) {
    if (advised.is_alone && architecture != advised.architecture) continue;
    const auto around = neighbours.around(architecture, edited, {advised.formula, formula});
    if (!around || (around->has_users && change == Change::OtherValues)) return false;
    const Trial trial{check.source, check.target, check.purpose, neighbours,
                      architecture, edited,       *around,       advised.is_metric};
    const Tally after = judge_with(trial, formula);
    if (!after.empty() &&
        !is_improvement(judge_with(trial, advised.formula), after, rule, change)) {
      return false;
    }
  }
  return !sharing.empty();
}

std::string with_edit(std::string_view formula, const Edit& edit) {
  return edited(formula, make_span(0, formula.size()), {edit});
}

}  // namespace

Advised advised_in(const ArchitectureCheck& check, const Symbol& symbol) {
  return {symbol.site.definition, symbol.expression, symbol.is_metric, check.scope.architecture()};
}

bool is_good_advice(Check& check, const Advised& advised, Rule rule, const Edit& edit,
                    Change change) {
  if (!may_advise(check)) return false;
  const std::string formula = with_edit(advised.formula, edit);
  const bool is_in_file = advised.definition != nullptr;
  // A formula on its own is tried on each architecture in turn.
  const std::string place(is_in_file && !advised.is_alone ? "" : advised.architecture);
  const auto [verdict, is_new] =
      check.neighbours->verdicts.try_emplace({advised.definition, place + formula, rule});
  if (is_new) {
    verdict->second = passes_trials(check, advised, rule, formula, change) &&
                      (!is_in_file || advised.formula.empty() ||
                       reads_back(check, *advised.definition, edit, formula));
  }
  return verdict->second;
}

bool offer(ArchitectureCheck& check, const Symbol& symbol, Finding& finding, std::string_view lead,
           const Edit& edit, Change change) {
  if (symbol.expression.size() > longest_rewritten ||
      !is_good_advice(check.file, advised_in(check, symbol), finding.rule, edit, change)) {
    return false;
  }
  finding.help = std::string(lead) + printable(as_one_line(with_edit(symbol.expression, edit)));
  finding.fix = check.file.replace_formula(symbol.site.definition, edit.span, edit.text);
  return true;
}

bool is_good_formula(Scope& scope, const Target& target, std::string_view formula,
                     DefinitionKind defined_as) {
  Neighbours neighbours(scope.definitions(), scope.table(), scope.inputs());
  const auto around = neighbours.around(scope.architecture(), {}, {formula});
  const Source none;
  return around && judge_with({none,
                               target,
                               Purpose::StockProfiler,
                               neighbours,
                               scope.architecture(),
                               {},
                               *around,
                               defined_as == DefinitionKind::Metric},
                              formula)
                       .empty();
}

}  // namespace countercheck
