#include "model/analysis/metric_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "model/analysis/expansion.hpp"

namespace countercheck {
namespace {

// Stored results have these names, so the rule must never change.
MetricInput helper_for(const std::string& formula) {
  constexpr std::size_t longest_readable = 64;
  const bool is_readable =
      formula.size() <= longest_readable && formula.find_first_of("+-*/[") == std::string::npos;
  std::vector<std::string_view> words = split(formula, "(),");
  words.erase(std::remove(words.begin(), words.end(), "reduce"), words.end());
  return {std::string(helper_prefix) + (is_readable ? join(words, "_") : short_hash(formula)),
          formula};
}

std::string summed(const std::string& formula) { return "reduce(" + formula + ",sum)"; }

class InputFinder {
 public:
  explicit InputFinder(ArchitectureContext& context) : context_(context) {}

  MetricInputs run(const Symbol& metric) {
    add_metric(metric);
    // The list grows on the way.
    for (std::size_t done = 0; done < inputs_.metrics.size();) follow(*inputs_.metrics[done++]);
    return std::move(inputs_);
  }

  std::vector<MetricInput> run_on_own_formula(const Symbol& metric) {
    follow(metric);
    return std::move(inputs_.counters);
  }

 private:
  void add_metric(const Symbol& metric) {
    if (metric.kind == SymbolKind::Derived && seen_metrics_.insert(&metric).second) {
      inputs_.metrics.push_back(&metric);
    }
  }

  // A stock counter with that very formula needs no definition.
  void add_formula(const std::string& formula) {
    const Scope& scope = context_.scope;
    if (rows_.empty()) rows_ = scope.table().rows_for(scope.architecture());
    const auto has_it = [&](const TableRow* row) {
      return !row->expression.empty() && without_spaces(row->expression) == formula;
    };
    const auto stock = std::find_if(rows_.begin(), rows_.end(), has_it);
    add(stock != rows_.end() ? MetricInput{std::string((*stock)->name), {}} : helper_for(formula));
  }

  void add(MetricInput input) {
    if (seen_names_.insert(input.name).second) inputs_.counters.push_back(std::move(input));
  }

  // Its total takes less room in the results than all of its instances.
  void add_counter(const Symbol& counter) {
    if (context_.events.events_of(counter).empty()) return;
    const std::string name(counter.name);
    const Symbol* total = context_.scope.find(name + "_sum");
    const bool has_total = total != nullptr && total->source == nullptr && !total->provisional &&
                           without_spaces(total->expression) == summed(name);
    add({has_total ? std::string(total->name) : name, {}});
  }

  void follow(const Symbol& metric) {
    const std::vector<Node>& nodes = metric.formula->nodes;
    const std::vector<ShapeInfo> shapes = context_.shapes.infer(metric).nodes;
    const auto is_single = [&](std::uint32_t index) {
      return shapes[index].known && shapes[index].shape.records == 1;
    };
    for (std::vector<std::uint32_t> pending{static_cast<std::uint32_t>(nodes.size() - 1)};
         !pending.empty();) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      const Node& node = nodes[index];
      const Symbol* operand = metric.operands[index];
      if (node.kind == NodeKind::Number) continue;
      if (operand != nullptr && accumulation_of(node) == Accumulation::None) {
        operand->is_metric ? add_metric(*operand) : add_counter(*operand);
      } else if (operand == nullptr && keeps_sums(node.kind, node.reduction == Reduction::Sum,
                                                  is_single(node.left), is_single(node.right))) {
        if (is_binary(node.kind)) pending.push_back(node.right);
        pending.push_back(node.left);
      } else {
        const auto part = expand(metric, index);
        if (part) add_formula(is_single(index) ? *part : summed(*part));
        inputs_.has_too_long_part |= !part;
      }
    }
  }

  ArchitectureContext& context_;
  MetricInputs inputs_;
  std::set<const Symbol*> seen_metrics_;
  std::set<std::string> seen_names_;
  std::vector<const TableRow*> rows_;
};

}  // namespace

MetricInputs inputs_of_metric(const Symbol& metric, ArchitectureContext& context) {
  return InputFinder(context).run(metric);
}

std::vector<MetricInput> own_inputs_of_metric(const Symbol& metric, ArchitectureContext& context) {
  return InputFinder(context).run_on_own_formula(metric);
}

std::vector<MetricInput> possible_helpers(const Symbol& metric) {
  // Each part is expanded anew, which takes quadratic time.
  constexpr std::uint32_t most_nodes = 1000;
  std::vector<MetricInput> helpers;
  const std::vector<Node>& nodes = metric.formula->nodes;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    const bool is_leaf = nodes[i].kind == NodeKind::Number || nodes[i].kind == NodeKind::Name;
    if (is_leaf || (is_binary(nodes[i].kind) && nodes.size() > most_nodes)) continue;
    const auto part = expand(metric, i);
    if (part) helpers.insert(helpers.end(), {helper_for(*part), helper_for(summed(*part))});
  }
  return helpers;
}

}  // namespace countercheck
