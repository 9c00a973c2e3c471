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
#include "analysis/scope.hpp"
#include "analysis/shape_inference.hpp"
#include "catalog/blocks.hpp"
#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/purpose.hpp"
#include "diagnostics/rule.hpp"
#include "diagnostics/span.hpp"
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
  std::unordered_map<const YamlNode*, ScalarMap> scalar_maps{};

  /// From a span of a formula to one of the source. Without a definition, the two are the same.
  Span locate(const Definition* definition, Span in_formula);

  /// A fix that puts `formula` in the place of a part of the old one. It is the user's to choose.
  Fix replace_formula(const Definition* definition, Span part, const std::string& formula);
};

/// Its part for one architecture.
struct ArchitectureCheck {
  ArchitectureCheck(Check& whole, Scope& names);

  Check& file;
  Scope& scope;
  bool targeted;
  Hardware hardware;
  std::vector<const Symbol*> symbols;  ///< The source's own definitions in force here, linked.
  // Only for an architecture of the target:
  std::vector<bool> is_used;           ///< By symbol index: whether another formula names it.
  std::vector<ShapeInference> shapes;  ///< One for each GPU to judge on.

  bool owns(const Symbol& symbol) const { return symbol.source == &file.source; }

  /// A finding at a span of an own symbol's formula, for a rule to word and report.
  Finding in_formula(Rule rule, const Symbol& symbol, Span span);
  std::optional<FindingId> report(Finding finding);
};

}  // namespace countercheck
