#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

enum class Severity : std::uint8_t { Note, Warning, Error };

/// What a fault is about. With the Purpose of the definitions, it decides whether a finding
/// applies.
enum class Concern : std::uint8_t {
  Any,
  Collection,      ///< How the profiler collects values, which is no matter once they exist.
  DefinitionFile,  ///< The files as rocprofv3 would get them. It is gone in a run, which writes its
                   ///< own.
  ListFile,        ///< The list's form and its passes. It is gone in a plan.
};

/// Whom a fault in a definition harms.
enum class Reach : std::uint8_t {
  Counter,    ///< Only those who ask for that counter.
  Validated,  ///< The same, but a release that validates the file stops on it.
  Profiler,   ///< Everyone: the profiler stops, or loses the file.
};

enum class Rule : std::uint8_t {
#define RULE(name, id, severity, concern, reach, summary) name,
#include "base/diagnostics/rules.def"
#undef RULE
};

/// The texts are string literals, so they end in NUL and live for ever.
struct RuleInfo {
  Rule rule;
  std::string_view id;
  Severity severity;
  Concern concern;
  Reach reach;
  std::string_view summary;
};

const RuleInfo& info(Rule rule);
std::vector<RuleInfo> all_rules();
std::optional<Rule> find_rule(std::string_view id);

/// `find_rule` for a user's option: throws Error.
Rule require_rule(std::string_view id);

/// The id nearest to one that does not exist, if any is near.
std::string_view nearest_rule(std::string_view id);

/// What to write in place of an id that does not exist.
std::string advice_on_rule_id(std::string_view id);

/// Whether nothing more is checked after such a finding, so that it is never safe to hide.
constexpr bool ends_the_check(Rule rule) {
  return rule == Rule::BadEncoding || rule == Rule::YamlSyntax || rule == Rule::JsonSyntax ||
         rule == Rule::LimitExceeded;
}

std::string_view name_of(Severity severity);

}  // namespace countercheck
