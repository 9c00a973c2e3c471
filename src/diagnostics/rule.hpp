#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace countercheck {

enum class Severity : std::uint8_t { Note, Warning, Error };

enum class Rule : std::uint8_t {
#define RULE(name, id, severity, summary) name,
#include "diagnostics/rules.def"
#undef RULE
};

/// The texts are string literals, so they end in NUL and live for ever.
struct RuleInfo {
  Rule rule;
  std::string_view id;
  Severity severity;
  std::string_view summary;
};

const RuleInfo& info(Rule rule);
std::vector<RuleInfo> all_rules();
std::optional<Rule> find_rule(std::string_view id);

/// The id nearest to one that does not exist, if any is near.
std::string_view nearest_rule(std::string_view id);

/// Whether nothing more is checked after such a finding, so that it is never safe to hide.
constexpr bool ends_the_check(Rule rule) {
  return rule == Rule::BadEncoding || rule == Rule::YamlSyntax || rule == Rule::JsonSyntax ||
         rule == Rule::LimitExceeded;
}

std::string_view name_of(Severity severity);

}  // namespace countercheck
