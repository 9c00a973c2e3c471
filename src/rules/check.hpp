// What the rules have to go on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/definition_index.hpp"
#include "analysis/events.hpp"
#include "analysis/first_names.hpp"
#include "analysis/known_faults.hpp"
#include "analysis/quantities.hpp"
#include "analysis/scope.hpp"
#include "analysis/shape_inference.hpp"
#include "catalog/blocks.hpp"
#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/purpose.hpp"
#include "diagnostics/rule.hpp"
#include "diagnostics/span.hpp"
#include "rules/advice.hpp"
#include "rules/findings.hpp"
#include "source/scalar_map.hpp"
#include "source/source.hpp"
#include "source/yaml.hpp"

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
};
using RemovableDuplicates = std::map<const Field*, RemovableDuplicate>;

/// The check of one definition file, or of one formula.
struct Check {
  const Source& source;
  const Target& target;
  Purpose purpose;
  bool standalone = false;  ///< The file is a whole table.
  Findings findings{};
  /// The architectures that exist; filled when a name is first in doubt.
  std::vector<std::string> known_architectures{};
  std::size_t advised_architectures = 0;
  DeviceFindings on_some_gpus{};
  RemovableDuplicates removable{};
  std::set<FindingId> lasting_duplicates{};  ///< Not removable on some architecture.
  std::unordered_map<const YamlNode*, ScalarMap> scalar_maps{};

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
  QuantityFinder quantities{scope};
  EventFinder events{scope};
  FirstNames first_names{scope};
  KnownFaults faults;
  NameAdvisor advisor;
  NameAdvisor advisor_on_metrics;
  // By symbol index, and filled by the rule that first needs them:
  std::vector<bool> fits_no_pass;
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
