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
  /// `earlier` is the index of the files that load before these. Many checks can share one, since
  /// a scope takes from it only the names that are asked for.
  explicit DefinitionIndex(const std::vector<const Document*>& documents,
                           DefinitionIndex* earlier = nullptr);

  /// Sorted, so that no result depends on the order in which a file lists them.
  const std::vector<std::string_view>& architectures() const { return architectures_; }
  /// The counters of its own files, and then their metrics.
  const std::vector<DefinitionSite>& sites(std::string_view architecture) const;

  /// The same of the earlier files, and those among them with a name or an event, in order.
  const std::vector<DefinitionSite>& earlier_sites(std::string_view architecture) const;
  using Sites = std::vector<const DefinitionSite*>;
  const Sites& earlier_sites_named(std::string_view architecture, std::string_view name);
  const Sites& earlier_sites_of_event(std::string_view architecture, std::string_view block,
                                      std::uint64_t event);

  /// The architectures for which the files define `name`.
  std::vector<std::string> architectures_of(std::string_view name);

  bool defines(std::string_view name);

  /// The file's own text of `name` if a fault hides that counter's architectures; else empty.
  std::string_view incomplete_name(std::string_view name) const;

  /// Parses each distinct text once. The text must outlive the index.
  const Expression& formula(std::string_view text);

 private:
  struct SiteLookup {
    std::unordered_map<std::string_view, Sites> by_name;
    std::map<std::pair<std::string_view, std::uint64_t>, Sites> by_event;
  };

  const SiteLookup& lookup(std::string_view architecture);
  void add_rough_names(std::string_view text);
  void add(const Document& document, const Counter& counter, bool is_metric);
  const std::unordered_multimap<std::string_view, const Counter*>& counters();

  std::vector<const Document*> documents_;
  DefinitionIndex* earlier_;
  std::vector<std::string_view> architectures_;
  std::unordered_map<std::string_view, std::vector<DefinitionSite>> sites_;
  std::vector<DefinitionSite> none_;
  Sites none_found_;
  std::unordered_set<std::string_view> incomplete_;
  std::unordered_multimap<std::string_view, const Counter*> counters_;  // Filled on first use.
  std::map<std::string, SiteLookup, std::less<>> lookups_;  // By architecture, likewise.
  std::unordered_map<std::string_view, Expression> formulas_;
};

/// Makes the index of each series of files once, for all inputs that are checked with it.
class SharedIndexes {
 public:
  /// Null for no files.
  DefinitionIndex* of(const std::vector<DocumentPtr>& documents);

 private:
  std::map<std::vector<DocumentPtr>, DefinitionIndex> known_;
};

}  // namespace countercheck
