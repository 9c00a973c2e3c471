#include "report/explanation.hpp"

#include <fmt/core.h>

#include <set>

#include "catalog/constants.hpp"

namespace countercheck {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;
constexpr std::size_t max_tree_lines = 400;
constexpr std::size_t max_tree_depth = 24;
constexpr std::size_t max_formula_bytes = 2000;

std::string on_one_line(std::string_view text, std::size_t most) {
  return truncated(join(split(text, " \t\r\n"), " "), most);
}

class TreePrinter {
 public:
  explicit TreePrinter(const Gpu& gpu) : gpu_(gpu) {}

  // The recursion is bounded by max_tree_depth.
  void print_operands(const Symbol& symbol, const std::string& indent, std::size_t depth) {
    const auto operands = distinct_operands(symbol);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (depth >= max_tree_depth || ++lines_ > max_tree_lines) {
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
    if (find_constant(symbol.name)->always_zero) {
      return fmt::format("{}: agent constant that the profiler never fills in: always 0",
                         symbol.name);
    }
    const auto value = constant_value(gpu_, symbol.name);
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

std::string describe_result(const Derivation& derivation, const Gpu& gpu) {
  if (!derivation.shape) return "not known";
  const Shape& shape = *derivation.shape;
  if (shape.records == 1) return "1 value";
  if (!shape.sized) return describe(shape) + " (pass --gpu for their sizes)";
  return fmt::format("{} on {} ({})", pluralize(shape.records, "value"), truncated(gpu.name),
                     describe(shape));
}

}  // namespace

std::string_view name_of(SymbolKind kind) {
  if (kind == SymbolKind::Constant) return "constant";
  return kind == SymbolKind::Hardware ? "hardware" : "derived";
}

std::string describe_body(const Symbol& symbol) {
  if (symbol.kind == SymbolKind::Constant) return "agent constant";
  if (symbol.kind != SymbolKind::Hardware) return on_one_line(symbol.expression, max_formula_bytes);
  return fmt::format("{} event {}", truncated(symbol.block), symbol.event);
}

std::string describe(const std::vector<SlotUse>& slots) {
  std::vector<std::string> parts;
  parts.reserve(slots.size());
  for (const SlotUse& use : slots) {
    parts.push_back(fmt::format("{} {}/{}", truncated(use.block), use.used,
                                use.limit > 0 ? std::to_string(use.limit) : "?"));
  }
  return parts.empty() ? "none" : join(parts);
}

std::string render_explanation(const Explanation& explanation, const ArchitectureContext& context) {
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
  if (!symbol.description.empty()) add_line("Description:", on_one_line(symbol.description, 2000));
  if (symbol.kind == SymbolKind::Derived) {
    constexpr std::size_t readable_bytes = 4000;  // JSON has longer ones.
    const auto& expanded = derivation.expanded;
    add_line("Expanded:", expanded && expanded->size() <= readable_bytes ? printable(*expanded)
                                                                         : "too long to print");
  }
  add_line("Result:", explanation.value
                          ? fmt::format("{} on {}", *explanation.value, truncated(context.gpu.name))
                          : describe_result(derivation, context.gpu));
  add_line("Slots:", describe(derivation.slots));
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

void write_shape(JsonWriter& json, const Shape& shape, bool with_sizes) {
  json.begin_object(one_line);
  for (const Dimension dimension : all_dimensions) {
    if (shape[dimension] == 0) continue;
    json.key(name_of(dimension));
    with_sizes ? json.integer(shape[dimension]) : json.null();
  }
  json.end();
}

void write_slots(JsonWriter& json, const std::vector<SlotUse>& slots) {
  json.begin_object(one_line);
  for (const SlotUse& use : slots) {
    json.key(use.block).begin_object().key("used").integer(use.used).key("limit");
    (use.limit > 0 ? json.integer(use.limit) : json.null()).end();
  }
  json.end();
}

void write_explanation(JsonWriter& json, const Explanation& explanation,
                       const ArchitectureContext& context) {
  const Derivation& derivation = explanation.derivation;
  const Symbol& symbol = *derivation.symbol;
  const Gpu& gpu = context.gpu;
  json.begin_object().key("name").text(explanation.title);
  json.key("architecture").text(context.scope.architecture());
  json.key("gpu").text_or_null(!gpu.topology ? "" : gpu.name);
  json.key("kind").text(name_of(symbol.kind));
  json.key("description").text_or_null(symbol.description);
  json.key("expression").text_or_null(symbol.expression);
  json.key("expanded").text_or_null(derivation.expanded.value_or(""));
  json.key("events").begin_array();
  for (const EventUse use : derivation.events) {
    json.begin_object(one_line).key("name").text(use.counter->name);
    json.key("block").text(use.counter->block).key("event").integer(event_number(*use.counter));
    json.key("accumulate").text(name_of(use.mode)).end();
  }
  json.end().key("constants").begin_object(one_line);
  for (const ConstantUse& constant : derivation.constants) {
    json.key(constant.name);
    constant.value ? json.integer(*constant.value) : json.null();
  }
  json.end().key("dimensions");
  const bool sized = derivation.shape && has_known_count(*derivation.shape);
  derivation.shape ? write_shape(json, *derivation.shape, sized) : void(json.null());
  json.key("records");
  sized ? json.integer(derivation.shape->records) : json.null();
  write_slots(json.key("slots"), derivation.slots);
  json.key("architectures").texts(explanation.architectures);
  if (explanation.users) json.key("used_by").texts(*explanation.users);
  json.end();
}

}  // namespace countercheck
