// What the rules have to go on.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/purpose.hpp"
#include "base/diagnostics/rule.hpp"
#include "base/diagnostics/span.hpp"
#include "base/source.hpp"
#include "base/yaml/scalar_map.hpp"
#include "base/yaml/yaml.hpp"
#include "check/findings.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/neighbours.hpp"
#include "model/analysis/definition_index.hpp"
#include "model/analysis/events.hpp"
#include "model/analysis/first_names.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/analysis/scope.hpp"
#include "model/analysis/shape_inference.hpp"
#include "model/analysis/unit_inference.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// The findings that hold on only some GPUs of their architecture. They become one note.
struct DeviceFindings {
  struct Entry {
    Diagnostic finding;
    std::set<std::string> gpus;
  };
  std::map<std::uint32_t, Entry> by_start;
};

/// An identical duplicate, with the finding that is to get the fix.
struct RemovableDuplicate {
  DefinitionSite site;
  FindingId finding;
  bool is_safe;  ///< Nothing is lost with it, whatever the target.
};
using RemovableDuplicates = std::map<const Field*, RemovableDuplicate>;

/// The check of one definition file, or of one formula.
struct Check {
  const Source& source;
  const Target& target;
  Purpose purpose;
  bool standalone = false;  ///< The file is a whole table.
  FindingCollector findings{};
  /// The architectures that exist; filled when a name is first in doubt.
  std::vector<std::string> known_architectures{};
  std::size_t advised_architectures = 0;
  DeviceFindings on_some_gpus{};
  RemovableDuplicates removable{};
  std::set<FindingId> lasting_duplicates{};  ///< Not removable on some architecture.
  std::unordered_map<const YamlNode*, ScalarMap> scalar_maps{};
  /// What advice is tried among. Nothing within such a trial, which gives no advice of its own.
  std::optional<Neighbours> neighbours{};

  /// Whether advice may name standard metrics and built-in counters. A whole table replaces them.
  bool may_name_built_ins() const { return neighbours && !standalone; }

  /// From a span of a formula to one of the source. Without a definition, the two are the same.
  Span locate(const Definition* definition, Span in_formula);

  /// A fix that puts `formula` in the place of a part of the old one. It is the user's to choose.
  Fix replace_formula(const Definition* definition, Span part, const std::string& formula);
};

/// What the rules work out about one scope. All files that are checked in it share this, so that a
/// chain of counters through a thousand files is followed once.
struct ScopeFacts {
  /// All that is to be checked must be linked.
  ScopeFacts(Scope& names, const Target& target);
  ScopeFacts(const ScopeFacts&) = delete;
  ScopeFacts& operator=(const ScopeFacts&) = delete;

  Scope& scope;
  const std::vector<const Symbol*> linked;  ///< Without what advice links later.
  std::vector<bool> is_used;                ///< By symbol index: whether another formula names it.
  const Hardware hardware;
  const std::vector<Gpu> gpus;
  std::vector<ShapeInference> shapes;  ///< One for each GPU to judge on.
  std::deque<UnitInference> units;     ///< The same.
  EventFinder events{scope};
  FirstNames first_names{scope};
  KnownFaults faults;
  NameAdvisor advisor;
  NameAdvisor advisor_on_metrics;
  // By symbol index, and filled by the rule that first needs them:
  std::vector<bool> fits_no_pass;
  std::map<UnitFaultKind, std::vector<bool>> is_made_up_for;  ///< By a formula that uses it.
  std::vector<const Symbol*> unreduced_in;  ///< The counter whose result holds its records.
};

/// The part of a check for one architecture.
struct ArchitectureCheck {
  ArchitectureCheck(Check& whole, ScopeFacts& known);

  Check& file;
  ScopeFacts& facts;
  Scope& scope = facts.scope;
  const Hardware& hardware = facts.hardware;
  bool targeted;
  // The source's own:
  std::vector<const Symbol*> symbols;  ///< The definitions in force here, linked.
  std::vector<Duplicate> duplicates;
  std::vector<Cycle> cycles;

  bool owns(const Symbol& symbol) const { return symbol.source == &file.source; }

  /// A finding at a span of an own symbol's formula, for a rule to word and report.
  Finding in_formula(Rule rule, const Symbol& symbol, Span span);
  std::optional<FindingId> report(Finding finding);
};

}  // namespace countercheck
