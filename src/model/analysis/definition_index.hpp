#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "model/definitions/document.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {

enum class DefinitionKind : std::uint8_t { Counter, Metric };

/// One definition of a file on one of its architectures.
struct DefinitionSite {
  const Document* document = nullptr;  ///< Null for what comes from the table.
  const Counter* counter = nullptr;
  const Definition* definition = nullptr;
  const Field* architecture = nullptr;
  bool is_metric = false;
};

/// The definitions of some files by architecture, and the parsed formulas that all architectures
/// share. It belongs to one thread, and the files must outlive it.
class DefinitionIndex {
 public:
  explicit DefinitionIndex(const std::vector<const Document*>& documents);

  /// Of only these, on one architecture.
  DefinitionIndex(std::string_view architecture, std::vector<DefinitionSite> sites)
      : architectures_{architecture}, sites_{{architecture, std::move(sites)}} {}

  const std::vector<const Document*>& documents() const { return documents_; }

  /// Sorted, so that no result depends on the order in which a file lists them.
  const std::vector<std::string_view>& architectures() const { return architectures_; }
  /// The counters, and then their metrics.
  const std::vector<DefinitionSite>& sites(std::string_view architecture) const;

  /// The architectures for which the files define `name`.
  std::vector<std::string> architectures_of(std::string_view name);

  bool defines(std::string_view name);

  /// The file's own text of `name` if a fault hides that counter's architectures; else empty.
  std::string_view incomplete_name(std::string_view name) const;

  /// Parses each distinct text once. The text must outlive the index.
  const Expression& formula(std::string_view text);

 private:
  void add_rough_names(std::string_view text);
  void add(const Document& document, const Counter& counter, DefinitionKind defined_as);
  const std::unordered_multimap<std::string_view, const Counter*>& counters();

  std::vector<const Document*> documents_;
  std::vector<std::string_view> architectures_;
  std::unordered_map<std::string_view, std::vector<DefinitionSite>> sites_;
  std::vector<DefinitionSite> none_;
  std::unordered_set<std::string_view> incomplete_;
  std::unordered_multimap<std::string_view, const Counter*> counters_;  // Filled on first use.
  std::unordered_map<std::string_view, Expression> formulas_;
};

}  // namespace countercheck
