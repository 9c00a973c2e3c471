#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "check/rules/definitions.hpp"
#include "jobs/lists/counter_list.hpp"
#include "jobs/rules/job_contexts.hpp"
#include "model/analysis/definition_index.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

enum class TargetVariant : std::uint8_t {
  NoHardware,         ///< So a definition file is judged for all architectures that it lists.
  EveryArchitecture,  ///< All that have counters.
  AddedToTable,       ///< The checked file does not replace the table.
  InPlaceOfTable,     ///< It does.
};

/// What the checks of many inputs would each work out again. It belongs to one thread, and the
/// targets that it is given must outlive it.
class SharedWork {
 public:
  Diagnostics judge(const CounterList& list, const Target& target, Purpose purpose);

  /// Checks a definition file. One that is an extra file too is judged as that, with the others.
  Verdict judge(const DocumentPtr& document, const Target& target, Purpose purpose);

  /// A changed copy of the target that lives as long as this, so that its work is shared too.
  const Target& variant_of(const Target& target, TargetVariant variant);

  /// True the first time: the findings of a file that many jobs name are wanted once.
  bool claim(const DocumentPtr& document, const Target& target) {
    return claimed_.emplace(document, &target).second;
  }

 private:
  struct Extras {
    std::map<FileIdentity, std::size_t> places;
    std::vector<Verdict> verdicts;  // Filled on first use.
  };

  std::optional<std::size_t> place_of(const Document& document, const Target& target);

  std::map<std::pair<const Target*, TargetVariant>, Target> variants_;
  SharedIndexes indexes_;
  std::map<const Target*, Extras> extras_;
  std::map<const Target*, JobContexts> job_contexts_;
  std::set<std::pair<DocumentPtr, const Target*>> claimed_;
};

/// The target without the extra file that the document is named after.
Target without_extra(const Document& document, Target target);

}  // namespace countercheck
