#include "model/analysis/scope.hpp"

#include <algorithm>
#include <unordered_set>

#include "model/catalog/architecture.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

bool all_operands_resolved(const Symbol& symbol) {
  for (std::size_t i = 0; i < symbol.operands.size(); ++i) {
    if (!refers_to_counter(symbol.formula->nodes[i].kind)) continue;
    if (symbol.operands[i] == nullptr || !symbol.operands[i]->resolved) return false;
  }
  return true;
}

bool uses_only_constants(const Expression& formula) {
  return std::all_of(formula.nodes.begin(), formula.nodes.end(), [&](const Node& node) {
    return !refers_to_counter(node.kind) ||
           find_constant(slice(formula.text, node.name)) != nullptr;
  });
}

void set_body(Symbol& symbol, const CounterBody& body) { static_cast<CounterBody&>(symbol) = body; }

}  // namespace

Scope::Scope(DefinitionIndex& definitions, const Table& table, std::string_view architecture,
             Inputs inputs)
    : definitions_(definitions),
      table_(table),
      architecture_(architecture),
      inputs_(std::move(inputs)) {
  const auto& sites = definitions.sites(architecture);
  by_name_.reserve(sites.size());
  for (const DefinitionSite& site : sites) define(site);
}

Symbol& Scope::create(SymbolKind kind, std::string_view name, DefinitionKind defined_as) {
  const bool is_metric = defined_as == DefinitionKind::Metric;
  Symbol& symbol = symbols_.emplace_back();
  symbol.kind = kind;
  symbol.index = static_cast<std::uint32_t>(symbols_.size() - 1);
  symbol.name = name;
  symbol.is_metric = is_metric;
  if (!name.empty()) (is_metric ? metrics_by_name_ : by_name_)[name] = &symbol;
  return symbol;
}

// CU_NUM and its like mean the same on every GPU, so they serve inputs from an unknown one too.
const TableRow* Scope::find_in_table(std::string_view name) {
  if (const TableRow* row = table_.find(name, architecture_)) return row;
  const bool has_no_table =
      architecture_.empty() || (!inputs_.empty() && !table_.has_architecture(architecture_));
  const TableRow* usual = has_no_table ? table_.find(name, usual_architecture) : nullptr;
  if (usual == nullptr || usual->expression.empty()) return nullptr;
  return uses_only_constants(definitions_.formula(usual->expression)) ? usual : nullptr;
}

Symbol* Scope::find_outside_files(std::string_view name) {
  if (const AgentConstant* constant = find_constant(name)) {
    return &create(SymbolKind::Constant, constant->name);
  }
  const TableRow* row = find_in_table(name);
  if (const auto input = inputs_.find(name); input != inputs_.end()) {
    Symbol& symbol = create(SymbolKind::Input, input->first);
    if (input->second) symbol.input_shape = &*input->second;
    // Its block still decides whether it can be accumulated.
    if (row != nullptr && row->expression.empty()) set_body(symbol, *row);
    return &symbol;
  }
  if (row == nullptr) return nullptr;
  Symbol& symbol =
      create(row->expression.empty() ? SymbolKind::Hardware : SymbolKind::Derived, row->name);
  symbol.description = row->description;
  set_body(symbol, *row);
  symbol.provisional = table_.is_provisional(*row);
  return &symbol;
}

Symbol* Scope::find_defined_counter(std::string_view name) {
  const auto known = by_name_.find(name);
  return known != by_name_.end() ? known->second : find_outside_files(name);
}

Symbol* Scope::find_defined_metric(std::string_view name) {
  const auto known = metrics_by_name_.find(name);
  return known != metrics_by_name_.end() ? known->second : nullptr;
}

// People define what their release lacks, so a later release's counter does not shadow theirs.
void Scope::define(const DefinitionSite& site) {
  const std::string_view name = site.counter->name.value;
  const Symbol* earlier = site.is_metric ? find_defined_metric(name) : nullptr;
  if (earlier == nullptr) earlier = find_defined_counter(name);
  if (earlier == nullptr || earlier->provisional) {
    defined_.push_back(&create(site));
  } else if (earlier->kind != SymbolKind::Input) {
    duplicates_.push_back({site, earlier});
  }
}

Symbol& Scope::create(const DefinitionSite& site) {
  const Definition& definition = *site.definition;
  Symbol& symbol = create(definition.broken       ? SymbolKind::Broken
                          : definition.expression ? SymbolKind::Derived
                                                  : SymbolKind::Hardware,
                          site.counter->name.value,
                          site.is_metric ? DefinitionKind::Metric : DefinitionKind::Counter);
  symbol.unit = site.counter->unit.value;
  symbol.description = definition.description.value;
  set_body(symbol, body_of(definition));
  symbol.source = &site.document->source;
  symbol.site = site;
  return symbol;
}

Symbol* Scope::find(std::string_view name) {
  if (Symbol* symbol = find_defined_counter(name)) return symbol;
  if (const auto own_name = definitions_.incomplete_name(name); !own_name.empty()) {
    return &create(SymbolKind::Broken, own_name);
  }
  return nullptr;
}

Symbol* Scope::find_for_metric(std::string_view name) {
  if (Symbol* metric = find_defined_metric(name)) return metric;
  // The profiler reads some constants as 0, but we know their values.
  const AgentConstant* constant = find_constant(name);
  if (constant != nullptr && constant->always_zero) {
    return &create(SymbolKind::Constant, constant->name, DefinitionKind::Metric);
  }
  if (Symbol* counter = find(name)) return counter;
  for (const auto value : dispatch_values) {
    if (value == name) return &create(SymbolKind::Constant, value, DefinitionKind::Metric);
  }
  const Counter* metric = find_standard_metric(name);
  const Definition* definition =
      metric != nullptr ? definition_on(*metric, architecture_) : nullptr;
  if (definition == nullptr) return nullptr;
  Symbol& symbol = create(SymbolKind::Derived, metric->name.value, DefinitionKind::Metric);
  set_body(symbol, body_of(*definition));
  symbol.description = definition->description.value;
  symbol.unit = metric->unit.value;
  return &symbol;
}

const Symbol* Scope::resolve_for_metric(std::string_view name) {
  Symbol* symbol = find_for_metric(name);
  return symbol != nullptr ? &link(*symbol) : nullptr;
}

std::vector<std::string_view> Scope::metric_names() {
  std::vector<std::string_view> names;
  for (const Symbol* symbol : defined_) {
    if (symbol->is_metric && !symbol->name.empty()) names.push_back(symbol->name);
  }
  for (const Counter& metric : standard_metrics()) {
    const Symbol* symbol = resolve_for_metric(metric.name.value);
    if (symbol != nullptr && symbol->is_metric && symbol->source == nullptr && symbol->resolved) {
      names.push_back(symbol->name);
    }
  }
  return names;
}

void Scope::open(Symbol& symbol) {
  symbol.visit = Symbol::Visit::Open;
  if (symbol.kind != SymbolKind::Derived) return;
  symbol.formula = &definitions_.formula(symbol.expression);
  symbol.operands.reserve(symbol.formula->nodes.size());
  for (const Node& node : symbol.formula->nodes) {
    const auto name = slice(symbol.formula->text, node.name);
    symbol.operands.push_back(!refers_to_counter(node.kind) ? nullptr
                              : symbol.is_metric            ? find_for_metric(name)
                                                            : find(name));
  }
}

const Symbol& Scope::link(Symbol& root) {
  if (root.visit == Symbol::Visit::Done) return root;
  struct Frame {
    Symbol* symbol;
    std::uint32_t next;
  };
  std::vector<Frame> path{{&root, 0}};
  // The frames below this depth are in a reported cycle or lead to one. Cycles that share counters
  // are one mistake, and reporting them all could take quadratic time.
  std::size_t reported_depth = 0;
  open(root);
  while (!path.empty()) {
    Symbol& symbol = *path.back().symbol;
    if (path.back().next == symbol.operands.size()) {
      symbol.visit = Symbol::Visit::Done;
      symbol.resolved = symbol.kind == SymbolKind::Derived
                            ? symbol.formula->complete && all_operands_resolved(symbol)
                            : symbol.kind != SymbolKind::Broken;
      symbol.rank = static_cast<std::uint32_t>(linked_.size());
      linked_.push_back(&symbol);
      path.pop_back();
      reported_depth = std::min(reported_depth, path.size());
      continue;
    }
    Symbol* operand = symbol.operands[path.back().next];
    ++path.back().next;
    if (operand == nullptr || operand->visit == Symbol::Visit::Done) continue;
    if (operand->visit == Symbol::Visit::NotYet) {
      operand->depth = static_cast<std::uint32_t>(path.size());
      open(*operand);
      path.push_back({operand, 0});
    } else if (operand->depth >= reported_depth) {
      Cycle& cycle = cycles_.emplace_back();
      for (std::size_t i = operand->depth; i < path.size(); ++i) {
        cycle.push_back({path[i].symbol, path[i].next - 1});
      }
      reported_depth = path.size();
    }
  }
  return root;
}

const Symbol* Scope::resolve(std::string_view name) {
  Symbol* symbol = find(name);
  return symbol != nullptr ? &link(*symbol) : nullptr;
}

const Symbol& Scope::add_formula(const Source& formula, DefinitionKind defined_as) {
  for (const Node& node : definitions_.formula(formula.text).nodes) {
    const auto name = slice(formula.text, node.name);
    if (refers_to_counter(node.kind) && find(name) == nullptr && find_for_metric(name) != nullptr) {
      defined_as = DefinitionKind::Metric;
    }
  }
  Symbol& symbol = create(SymbolKind::Derived, {}, defined_as);
  symbol.name = formula.name;
  symbol.expression = formula.text;
  symbol.source = &formula;
  return link(symbol);
}

std::vector<std::string_view> Scope::counter_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, shape] : inputs_) names.push_back(name);
  for (const TableRow* row : table_.rows_for(architecture_)) {
    const auto known = by_name_.find(row->name);
    const bool replaced = known != by_name_.end() && known->second->site.document != nullptr;
    if (!replaced && inputs_.count(row->name) == 0) names.push_back(row->name);
  }
  for (const Symbol* symbol : defined_) {
    if (!symbol->name.empty() && !symbol->is_metric) names.push_back(symbol->name);
  }
  return names;
}

std::vector<const Symbol*> closure_of(const Symbol& symbol) {
  std::vector<const Symbol*> closure;
  std::unordered_set<const Symbol*> seen;
  std::vector<const Symbol*> pending{&symbol};
  while (!pending.empty()) {
    const Symbol* next = pending.back();
    pending.pop_back();
    if (next == nullptr || !seen.insert(next).second) continue;
    closure.push_back(next);
    pending.insert(pending.end(), next->operands.rbegin(), next->operands.rend());
  }
  return closure;
}

std::vector<const Symbol*> in_linked_order(std::vector<const Symbol*> symbols) {
  std::sort(symbols.begin(), symbols.end(),
            [](const Symbol* a, const Symbol* b) { return a->rank < b->rank; });
  return symbols;
}

std::vector<const Symbol*> topological_order(const Symbol& symbol) {
  return in_linked_order(closure_of(symbol));
}

std::vector<bool> resting_on(const CounterNames& names, const Scope& scope) {
  std::vector<bool> rests(scope.size());
  const auto does = [&](const Symbol* operand) {
    return operand != nullptr && rests[operand->index];
  };
  for (const Symbol* symbol : scope.linked()) {
    rests[symbol->index] = names.count(symbol->name) > 0 ||
                           std::any_of(symbol->operands.begin(), symbol->operands.end(), does);
  }
  return rests;
}

}  // namespace countercheck
