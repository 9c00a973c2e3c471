#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "model/analysis/first_names.hpp"
#include "model/analysis/measure.hpp"
#include "model/analysis/shape_inference.hpp"
#include "model/analysis/unit_faults.hpp"

namespace countercheck {

struct FormulaUnits {
  std::vector<Measure> nodes;  ///< For each node.
  std::vector<UnitFault> faults;
};

/// Follows units and scopes through one scope's formulas on one GPU, as they are asked for.
class UnitInference {
 public:
  UnitInference(const Scope& scope, ShapeInference& shapes) : scope_(scope), shapes_(shapes) {}

  const Scope& scope() const { return scope_; }
  const Gpu& gpu() const { return shapes_.gpu(); }

  /// The value of a linked symbol.
  const Measure& measure_of(const Symbol& symbol) { return result_for(symbol).measure; }
  Quantity quantity_of(const Symbol& symbol) { return measure_of(symbol).quantity; }

  /// The faults in a linked symbol's own formula.
  const std::vector<UnitFault>& faults_of(const Symbol& symbol) {
    return result_for(symbol).faults;
  }

  /// The details of a complete formula whose operands are linked. They are not kept.
  FormulaUnits infer(const Symbol& symbol);

  /// For each node of such a formula.
  std::vector<Quantity> quantities_in(const Symbol& symbol);

  /// The name under which the catalog knows a measured symbol. A file may have its own for an
  /// event.
  std::string_view stock_name_of(const Symbol& symbol);

 private:
  struct Result {
    Measure measure;
    std::vector<UnitFault> faults;
    bool is_started = false;
  };
  const Result& result_for(const Symbol& root);
  void work_out(const Symbol& symbol, Result& result);
  Measure measure_of_event(const Symbol& symbol, Accumulation mode);
  Measure measure_of_constant(const Symbol& symbol) const;
  double property(std::string_view name) const;  // NaN if it is not known.
  Range size_of(Population population, double records) const;

  const Scope& scope_;
  ShapeInference& shapes_;
  FirstNames first_names_{scope_};
  std::deque<Result> results_;  // By symbol index. References to them last while the scope grows.
};

}  // namespace countercheck
