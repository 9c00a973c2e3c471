#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/source.hpp"
#include "model/analysis/definition_index.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/shape.hpp"
#include "model/catalog/table.hpp"
#include "model/definitions/body.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {

enum class SymbolKind : std::uint8_t {
  Constant,
  Hardware,
  Derived,
  Input,   ///< Its values are at hand already, whatever the name means otherwise.
  Broken,  ///< Defined, but with a fault that already has its finding.
};

using CounterNames = std::set<std::string, std::less<>>;

/// The names whose values are at hand, each with its shape if that is known.
using Inputs = std::map<std::string, std::optional<Shape>, std::less<>>;

/// What a name means on one architecture.
struct Symbol : CounterBody {
  SymbolKind kind = SymbolKind::Broken;
  std::uint32_t index = 0;  ///< Counts from 0 within its scope, for tables of results.
  std::string_view name;
  std::string_view description;
  const Source* source = nullptr;  ///< The user's file or formula that defines it, if one does.
  DefinitionSite site;             ///< Where in that file.
  const Shape* input_shape = nullptr;
  bool provisional = false;  ///< The release may lack it.
  /// Only countercheck knows it: a metric, or a constant such as duration_ns that only they may
  /// use.
  bool is_metric = false;
  std::string_view unit;  ///< Of a metric.

  // Filled in by Scope::link.
  const Expression* formula = nullptr;
  /// For each node of the formula, the symbol that it names; null for none or an unknown name.
  std::vector<Symbol*> operands;
  /// No syntax error, unknown name or cycle, in it or in anything that it uses.
  bool resolved = false;
  enum class Visit : std::uint8_t { NotYet, Open, Done } visit = Visit::NotYet;
  std::uint32_t rank = 0;   ///< Its place in Scope::linked.
  std::uint32_t depth = 0;  ///< On the path of the visit, while it is open.
};

/// Whether its values are collected or given, and not computed.
inline bool is_measured(const Symbol& symbol) {
  return symbol.kind == SymbolKind::Hardware || symbol.kind == SymbolKind::Input;
}

/// Whether it stands for a counter whose definitions a fault hides.
inline bool is_placeholder(const Symbol& symbol) {
  return symbol.kind == SymbolKind::Broken && symbol.source == nullptr;
}

/// A definition that loses against an earlier one of the same name.
struct Duplicate {
  DefinitionSite loser;
  const Symbol* winner;
};

/// One counter of a cycle, and the node of its formula that leads to the next.
struct CycleStep {
  const Symbol* symbol;
  std::uint32_t node;
};
using Cycle = std::vector<CycleStep>;

/// The names of one architecture, in the profiler's order: agent constants, the table, the files.
/// The first of two definitions wins (counters/evaluate_ast.cpp: load_asts). The table's counters
/// are looked up and parsed only when something uses them.
class Scope {
 public:
  /// Inputs outrank the table and the files. With no architecture, there are only they, the agent
  /// constants, and the counters that are made of constants alone.
  Scope(DefinitionIndex& definitions, const Table& table, std::string_view architecture,
        Inputs inputs = {});
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  const std::string& architecture() const { return architecture_; }
  DefinitionIndex& definitions() const { return definitions_; }
  const Table& table() const { return table_; }
  const Inputs& inputs() const { return inputs_; }

  /// The symbol of that name, not yet linked; null if there is none.
  Symbol* find(std::string_view name);

  /// Resolves the names in `root` and in all that it uses. Iterative, and once per symbol.
  const Symbol& link(Symbol& root);

  /// `find` and `link`.
  const Symbol* resolve(std::string_view name);

  /// `find` and `resolve` with all that a metric may name: the files' metrics, the values of the
  /// dispatch and, last, the standard metrics.
  Symbol* find_for_metric(std::string_view name);
  const Symbol* resolve_for_metric(std::string_view name);

  /// A linked symbol for a formula that no counter has. It is a metric if it is said to be one, or
  /// names one. The source must outlive the scope.
  const Symbol& add_formula(const Source& formula,
                            DefinitionKind defined_as = DefinitionKind::Counter);

  /// The definitions of the files that are in force, in order.
  const std::vector<Symbol*>& defined() const { return defined_; }
  const std::vector<Duplicate>& duplicates() const { return duplicates_; }

  /// The linked symbols, each after those that it uses, except around a cycle.
  const std::vector<const Symbol*>& linked() const { return linked_; }
  const std::vector<Cycle>& cycles() const { return cycles_; }
  std::size_t size() const { return symbols_.size(); }

  /// The names of all counters but the provisional: the inputs', the table's, then the files'.
  std::vector<std::string_view> counter_names();

  /// The files' metrics, and the standard ones whose inputs exist.
  std::vector<std::string_view> metric_names();

 private:
  Symbol& create(SymbolKind kind, std::string_view name,
                 DefinitionKind defined_as = DefinitionKind::Counter);
  Symbol& create(const DefinitionSite& site);
  const TableRow* find_in_table(std::string_view name);
  Symbol* find_outside_files(std::string_view name);
  Symbol* find_defined_counter(std::string_view name);
  Symbol* find_defined_metric(std::string_view name);
  void define(const DefinitionSite& site);
  void open(Symbol& symbol);

  DefinitionIndex& definitions_;
  const Table& table_;
  std::string architecture_;
  Inputs inputs_;
  std::deque<Symbol> symbols_;
  std::unordered_map<std::string_view, Symbol*> by_name_;
  std::unordered_map<std::string_view, Symbol*> metrics_by_name_;
  std::vector<Symbol*> defined_;
  std::vector<Duplicate> duplicates_;
  std::vector<const Symbol*> linked_;
  std::vector<Cycle> cycles_;
};

/// The linked symbol and all that it uses, each once, in the order of the formulas' text.
std::vector<const Symbol*> closure_of(const Symbol& symbol);

/// The same for a resolved symbol, with each one after those that it uses.
std::vector<const Symbol*> topological_order(const Symbol& symbol);

/// Any linked symbols in that order.
std::vector<const Symbol*> in_linked_order(std::vector<const Symbol*> symbols);

/// By symbol index, for the linked symbols: whether it is one of `names`, or uses one.
std::vector<bool> resting_on(const CounterNames& names, const Scope& scope);

}  // namespace countercheck
