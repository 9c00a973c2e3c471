#include "base/diagnostics/rule.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

constexpr RuleInfo rules[] = {
#define RULE(name, id, severity, concern, reach, summary) \
  {Rule::name, id, Severity::severity, Concern::concern, Reach::reach, summary},
#include "base/diagnostics/rules.def"
#undef RULE
};

}  // namespace

const RuleInfo& info(Rule rule) { return rules[static_cast<std::size_t>(rule)]; }

std::vector<RuleInfo> all_rules() { return {std::begin(rules), std::end(rules)}; }

std::optional<Rule> find_rule(std::string_view id) {
  for (const RuleInfo& rule : rules) {
    if (rule.id == id) return rule.rule;
  }
  return std::nullopt;
}

std::string_view nearest_rule(std::string_view id) {
  std::vector<std::string_view> ids;
  for (const RuleInfo& rule : rules) ids.push_back(rule.id);
  return nearest(id, ids);
}

std::string_view name_of(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

std::string advice_on_rule_id(std::string_view id) {
  const auto suggestion = nearest_rule(id);
  return suggestion.empty() ? "'countercheck list --rules' names them all"
                            : did_you_mean(suggestion);
}

Rule require_rule(std::string_view id) {
  if (const auto rule = find_rule(id)) return *rule;
  throw Error(fmt::format("unknown rule {}: {}", quote(id), advice_on_rule_id(id)));
}

}  // namespace countercheck
