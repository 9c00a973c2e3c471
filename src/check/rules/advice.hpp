#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.hpp"
#include "check/findings.hpp"
#include "check/rules/typos.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// What a name may stand for: the profiler knows no metrics.
enum class NameKinds : std::uint8_t { Counters, CountersAndMetrics };

/// Explains names that one architecture lacks, in formulas, lists and events alike.
class NameAdvisor {
 public:
  NameAdvisor(Scope& scope, const Target& target, NameKinds kinds = NameKinds::Counters)
      : scope_(scope), target_(target), kinds_(kinds) {}

  /// Adds where `name` does exist, and what to write instead. Returns the counter that it
  /// probably means, if one counts the same. `user` is the counter in whose formula it stands.
  std::string_view advise(Finding& finding, std::string_view name, std::string_view user = {});

  /// Whether `name` is missing only because its definition misspells the architecture. That is one
  /// mistake, however many use it. If the definitions have no error for it, the first use gets one.
  bool blames_architecture(std::string_view name, Span use,
                           const std::function<void(Finding)>& report);

  bool has_searched() const { return has_searched_; }

 private:
  /// True if the name exists, but not where it is used.
  bool advise_on_misplaced(Finding& finding, std::string_view name, std::string_view user);
  std::string_view advise_from_tables(Finding& finding, std::string_view name,
                                      std::string_view user);
  std::string_view suggest_name(std::string_view name, std::string_view user);

  Scope& scope_;
  const Target& target_;
  NameKinds kinds_;
  std::optional<TypoFinder> typos_;
  bool has_searched_ = false;
  std::size_t searches_by_words_ = 0;
  std::set<std::string> blamed_architectures_;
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
