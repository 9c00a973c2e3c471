#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "check/findings.hpp"
#include "check/rules/typos.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// Explains names that one architecture lacks, in formulas, lists and events alike.
class NameAdvisor {
 public:
  /// With `knows_metrics`, a typo may mean one.
  NameAdvisor(Scope& scope, const Target& target, bool knows_metrics = false)
      : scope_(scope), target_(target), knows_metrics_(knows_metrics) {}

  /// Adds where `name` does exist, and what to write instead. Returns the counter that it
  /// probably means, if one counts the same. `user` is the counter in whose formula it stands.
  std::string_view advise(Finding& finding, std::string_view name, std::string_view user = {});

  bool has_searched() const { return has_searched_; }

 private:
  std::string_view suggest_name(std::string_view name, std::string_view user);

  Scope& scope_;
  const Target& target_;
  bool knows_metrics_;
  std::optional<TypoFinder> typos_;
  bool has_searched_ = false;
};

/// Says that the scope lacks `name`, and then the `consequence`, if the scope has an architecture.
void describe_missing(Finding& finding, std::string_view name, const Scope& scope,
                      std::string consequence = {});

/// "use ROCm 7.2 or later", if a later release brings counters for the architecture.
std::optional<std::string> advice_on_release_with(std::string_view architecture,
                                                  const Release& release);

/// For a name that is provisional in the target's table.
void describe_later_release(Diagnostic& diagnostic, std::string_view name, const Target& target);

}  // namespace countercheck
