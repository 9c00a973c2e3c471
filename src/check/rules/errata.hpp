#pragma once

#include <optional>
#include <vector>

#include "check/findings.hpp"
#include "model/analysis/known_faults.hpp"
#include "model/catalog/target.hpp"

namespace countercheck {

/// Reports the errata of stock counters where they are used, on one architecture.
class ErrataCheck {
 public:
  ErrataCheck(const Scope& scope, const Target& target, KnownFaults& faults)
      : scope_(scope), target_(target), faults_(faults) {}

  /// For a linked counter that is written at `span`: in the formula of `user`, or else in a list.
  std::vector<Finding> findings_on(const Symbol& used, Span span, const Symbol* user = nullptr);

 private:
  std::optional<Finding> finding_on_zeros(const KnownFault& fault, const Symbol& used, Span span);

  const Scope& scope_;
  const Target& target_;
  KnownFaults& faults_;
  bool has_told_of_zeros_ = false;
};

}  // namespace countercheck
