#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/analysis/definition_index.hpp"
#include "model/analysis/scope.hpp"

namespace countercheck {

/// The few definitions on one architecture that an edit of a formula has to do with.
struct Neighbourhood {
  std::vector<DefinitionSite> sites;  ///< The edited ones, their users, and all that these use.
  bool has_users = false;
};

/// Finds those without going through all definitions each time.
class Neighbours {
 public:
  Neighbours(DefinitionIndex& all, const Table& counters, Inputs given)
      : definitions(all), table(counters), inputs(std::move(given)) {}

  /// Whether it has found so much that any more trials would make the check slow.
  bool is_spent() const;

  /// By architecture, the definitions that have the text of `definition`: its own, and those that
  /// are YAML aliases of it.
  std::map<std::string_view, std::vector<DefinitionSite>> sharing_text_with(
      const Definition& definition);

  /// Around the `edited` definitions, with what the `formulas` use. Nothing once it is spent.
  std::optional<Neighbourhood> around(std::string_view architecture,
                                      const std::vector<DefinitionSite>& edited,
                                      const std::vector<std::string_view>& formulas);

  /// What came of each edit that was tried: its place, its text and the rule that it is to mend.
  std::map<std::tuple<const Definition*, std::string, Rule>, bool> verdicts;
  DefinitionIndex& definitions;
  const Table& table;
  const Inputs inputs;

 private:
  using SitesByName = std::unordered_multimap<std::string_view, const DefinitionSite*>;
  struct Links {
    SitesByName defining;
    SitesByName using_it;
  };
  const Links& links_on(std::string_view architecture);

  std::map<std::string, Links> links_;
  std::unordered_map<const Definition*, const char*> texts_;  // Where the text of each stands.
  std::unordered_multimap<const char*, const DefinitionSite*> by_text_;
  std::size_t visited_ = 0;
};

}  // namespace countercheck
