#include "model/analysis/known_faults.hpp"

#include <algorithm>

namespace countercheck {

bool KnownFaults::cancels(const Erratum& erratum, const Symbol& symbol) {
  if (erratum.kind != ErratumKind::PartialCount || symbol.formula == nullptr) return false;
  const std::vector<Node>& nodes = symbol.formula->nodes;
  if (nodes.size() == 2 && nodes.back().reduction && nodes.back().reduction != Reduction::Sum) {
    return true;
  }
  if (units_.quantity_of(symbol) != Quantity::Ratio) return false;
  const auto is_affected = [&](const Symbol* operand) {
    if (operand == nullptr || units_.quantity_of(*operand) == Quantity::Fixed ||
        units_.quantity_of(*operand) == Quantity::Ratio) {
      return true;
    }
    const std::vector<KnownFault>& faults = faults_[operand->index];
    return std::any_of(faults.begin(), faults.end(),
                       [&](const KnownFault& fault) { return fault.erratum == &erratum; });
  };
  return std::all_of(symbol.operands.begin(), symbol.operands.end(), is_affected);
}

std::vector<KnownFault> KnownFaults::work_out(const Symbol& symbol) {
  std::vector<KnownFault> faults;
  bool is_wrong_itself = false;
  const std::string_view name = errata_.empty() ? "" : units_.stock_name_of(symbol);
  for (const Erratum* erratum : errata_) {
    if (name.empty() || !concerns(*erratum, name, symbol, release_) || cancels(*erratum, symbol)) {
      continue;
    }
    faults.push_back({erratum, &symbol});
    is_wrong_itself |= erratum->kind == ErratumKind::WrongFormula;
  }
  for (const Symbol* operand : symbol.operands) {
    if (operand == nullptr) continue;
    for (const KnownFault& fault : faults_[operand->index]) {
      const auto is_it = [&](const KnownFault& other) { return other.erratum == fault.erratum; };
      const bool is_covered = is_wrong_itself && fault.erratum->kind == ErratumKind::WrongCount;
      if (is_covered || std::any_of(faults.begin(), faults.end(), is_it) ||
          cancels(*fault.erratum, symbol)) {
        continue;
      }
      faults.push_back(fault);
    }
  }
  return faults;
}

std::vector<KnownFault> KnownFaults::of(const Symbol& symbol) {
  faults_.resize(scope_.size());
  for (; done_ < scope_.linked().size(); ++done_) {
    const Symbol& next = *scope_.linked()[done_];
    faults_[next.index] = work_out(next);
  }
  return faults_[symbol.index];
}

}  // namespace countercheck
