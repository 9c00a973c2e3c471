#include "explore/explain_output.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "check/output/json_parts.hpp"
#include "model/analysis/meaning.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_tree_lines = 400;
constexpr std::size_t max_tree_depth = 24;

class TreePrinter {
 public:
  explicit TreePrinter(const Gpu& gpu) : gpu_(gpu) {}

  // The recursion is bounded by max_tree_depth.
  void print_operands(const Symbol& symbol, const std::string& indent, std::size_t depth) {
    const auto operands = distinct_operands(symbol);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      ++lines_;
      if (depth >= max_tree_depth || lines_ > max_tree_lines) {
        out += indent + "└─ …\n";
        return;
      }
      const Symbol& operand = *operands[i].counter;
      const bool last = i + 1 == operands.size();
      const bool repeated = operand.kind == SymbolKind::Derived && !shown_.insert(&operand).second;
      out += fmt::format("{}{} {}\n", indent, last ? "└─" : "├─",
                         repeated ? truncated(operand.name) + " (see above)" : label(operands[i]));
      if (!repeated) print_operands(operand, indent + (last ? "   " : "│  "), depth + 1);
    }
  }

  std::string label(EventUse use) const {
    const Symbol& symbol = *use.counter;
    if (symbol.kind == SymbolKind::Derived) {
      return truncated(symbol.name) + " = " + describe_body(symbol);
    }
    if (symbol.kind == SymbolKind::Hardware) return describe(use) + ": " + describe_body(symbol);
    if (is_dispatch_value(symbol.name)) {
      return fmt::format("{}: {}", symbol.name, describe_body(symbol));
    }
    if (!symbol.is_metric && find_constant(symbol.name)->always_zero) {
      return fmt::format("{}: agent constant that the profiler never fills in: always 0",
                         symbol.name);
    }
    const auto value = constant_value(gpu_, symbol);
    return fmt::format("{}: agent constant{}", symbol.name,
                       value ? fmt::format(", {} on {}", *value, truncated(gpu_.name)) : "");
  }

  std::string out;

 private:
  static std::vector<EventUse> distinct_operands(const Symbol& symbol) {
    std::vector<EventUse> operands;
    std::set<EventUse> seen;
    for (std::size_t i = 0; i < symbol.operands.size(); ++i) {
      if (symbol.operands[i] == nullptr) continue;
      const EventUse use = use_of(*symbol.operands[i], accumulation_of(symbol.formula->nodes[i]));
      if (seen.insert(use).second) operands.push_back(use);
    }
    return operands;
  }

  const Gpu& gpu_;
  std::set<const Symbol*> shown_;
  std::size_t lines_ = 0;
};

// Parts that share a caveat tell it once.
std::vector<std::string> caveats_of_parts(const Symbol& metric, UnitInference& units) {
  std::vector<std::string> caveats;
  std::set<std::string_view> seen;
  for (const Symbol* part : closure_of(metric)) {
    if (part == &metric || !part->is_metric || part->source != nullptr) continue;
    const auto text = description_beside(meaning_of(*part, units), part->description);
    if (text.empty() || !seen.insert(text).second) continue;
    caveats.push_back(fmt::format("of {}: {}", part->name, on_one_line(text, 2000)));
  }
  return caveats;
}

std::string describe_result(const Derivation& derivation, const Gpu& gpu) {
  if (!derivation.shape) return "not known";
  const Shape& shape = *derivation.shape;
  if (shape.records == 1) return "1 value";
  if (!shape.sized) return describe(shape) + " (pass --gpu for their sizes)";
  return fmt::format("{} on {} ({})", pluralize(shape.records, "value"), truncated(gpu.name),
                     describe(shape));
}

Json event_as_json(EventUse use) {
  return {{"name", use.counter->name},
          {"block", use.counter->block},
          {"event", event_number(*use.counter)},
          {"accumulate", name_of(use.mode)}};
}

Json erratum_as_json(const KnownFault& fault) {
  return {{"counter", fault.counter->name},
          {"effect", fault.erratum->effect},
          {"certainty", describe(fault.erratum->certainty)},
          {"advice", json_text_or_null(advice_on(*fault.erratum))},
          {"source", fault.erratum->source}};
}

Json example_as_json(const Example& example) {
  return {{"kernel", example.kernel}, {"gpu", example.gpu}, {"value", example.value}};
}

Json explained_as_json(const Explained& explained) {
  const Explanation& explanation = explained.explanation;
  const Derivation& derivation = explanation.derivation;
  const Symbol& symbol = *derivation.symbol;
  Json constants = Json::object();
  for (const ConstantUse& constant : derivation.constants) {
    constants[std::string(constant.name)] = constant.value ? Json(*constant.value) : Json();
  }
  std::optional<Shape> shape = derivation.shape;
  if (shape) shape->sized = has_known_count(*shape);
  Json json = {{"name", explanation.title},
               {"architecture", explained.query.context->scope.architecture()},
               {"gpu", gpu_name(explained.query.context->gpu)},
               {"kind", kind_name(symbol.kind, symbol.is_metric)},
               {"meaning", json_text_or_null(text_of(derivation.meaning))},
               {"unit", json_text_or_null(derivation.meaning.unit)},
               {"request_size", json_text_or_null(derivation.request_size)},
               {"examples", array_of(explanation.examples, example_as_json)},
               {"errata", array_of(derivation.errata, erratum_as_json)},
               {"description", json_text_or_null(symbol.description)},
               {"expression", json_text_or_null(symbol.expression)},
               {"expanded", json_text_or_null(derivation.expanded.value_or(""))},
               {"events", array_of(derivation.events, event_as_json)},
               {"constants", std::move(constants)},
               {"dimensions", shape ? shape_as_json(*shape) : Json()},
               {"records", shape && shape->sized ? Json(shape->records) : Json()},
               {"slots", slots_as_json(derivation.slots)},
               {"architectures", explanation.architectures}};
  if (explanation.users) json["used_by"] = *explanation.users;
  return json;
}

}  // namespace

std::string render_explanation(const Explanation& explanation, ArchitectureContext& context) {
  const Derivation& derivation = explanation.derivation;
  const Symbol& symbol = *derivation.symbol;
  TreePrinter tree(context.gpu);
  const bool named = explanation.title == symbol.name;
  tree.out = (named ? tree.label(use_of(symbol)) : describe_body(symbol)) + "\n";
  tree.print_operands(symbol, "", 0);

  std::string out = tree.out + "\n";
  const auto add_line = [&](std::string_view label, const std::string& text) {
    out += fmt::format("{:<15}{}\n", label, text);
  };
  if (!derivation.meaning.phrase.empty()) add_line("Meaning:", text_of(derivation.meaning));
  if (!derivation.meaning.unit.empty()) add_line("Unit:", truncated(derivation.meaning.unit));
  if (!derivation.request_size.empty()) add_line("Request size:", derivation.request_size);
  if (const auto more = description_beside(derivation.meaning, symbol.description); !more.empty()) {
    add_line(symbol.is_metric && symbol.source == nullptr ? "Caveats:" : "Description:",
             on_one_line(more, 2000));
  }
  if (symbol.is_metric && symbol.kind == SymbolKind::Derived) {
    for (const std::string& caveat : caveats_of_parts(symbol, context.units)) {
      add_line("Caveat:", caveat);
    }
    add_line("Kind:", "a metric: 'countercheck run' collects its inputs, and 'eval' computes it");
  }
  if (symbol.kind == SymbolKind::Derived) {
    constexpr std::size_t readable_bytes = 4000;  // JSON has longer ones.
    const auto& expanded = derivation.expanded;
    add_line("Expanded:", expanded && expanded->size() <= readable_bytes ? printable(*expanded)
                                                                         : "too long to print");
  }
  add_line("Result:", explanation.value
                          ? fmt::format("{} on {}", *explanation.value, truncated(context.gpu.name))
                          : describe_result(derivation, context.gpu));
  for (const Example& example : explanation.examples) {
    add_line(&example == &explanation.examples.front() ? "Examples:" : "",
             describe(example, derivation));
  }
  const bool spans_passes = symbol.is_metric && std::any_of(derivation.slots.begin(),
                                                            derivation.slots.end(), is_overfull);
  add_line("Slots:",
           describe(derivation.slots) + (spans_passes ? ", so it takes several passes" : ""));
  for (const auto& [erratum, counter] : derivation.errata) {
    add_line("Erratum:", fmt::format("{} {}", counter->name, erratum->effect));
    add_line("", fmt::format("({}: {})", describe(erratum->certainty), erratum->source));
    if (const std::string advice = advice_on(*erratum); !advice.empty()) add_line("", advice);
  }
  if (!explanation.architectures.empty()) {
    add_line("Architectures:", truncated(join(explanation.architectures), 2000));
  }
  if (explanation.users) {
    add_line("Used by:",
             explanation.users->empty() ? "nothing" : printable(join(*explanation.users)));
  }
  add_line("Target:", fmt::format("{}; {}", truncated(context.scope.architecture()),
                                  describe_table(context.target)));
  return out;
}

std::string render_text(const ExplainOutcome& outcome) {
  std::vector<std::string> pages;
  pages.reserve(outcome.counters.size());
  for (const Explained& one : outcome.counters) {
    pages.push_back(render_explanation(one.explanation, *one.query.context));
  }
  return join(pages, "\n");
}

std::string render_json(const ExplainOutcome& outcome) {
  return report_with(outcome.report, "counters", array_of(outcome.counters, explained_as_json));
}

}  // namespace countercheck
