#include <charconv>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/definitions/readers.hpp"

namespace countercheck {
namespace {

// The number that an event in another notation certainly means.
std::optional<std::uint64_t> intended_event(std::string_view text) {
  text = trim(text);
  if (!starts_with(lower_case(text), "0x")) {
    return parse_decimal(starts_with(text, "+") ? text.substr(1) : text);
  }
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + 2, end, value, 16);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

// The digits that the profiler takes (aql/packet_construct.cpp: CounterPacketConstruct).
std::optional<std::uint64_t> leading_number(std::string_view text) {
  text = trim(text);
  if (starts_with(text, "+") || starts_with(text, "-")) text.remove_prefix(1);
  return parse_decimal(text.substr(0, text.find_first_not_of("0123456789")));
}

std::string what_the_profiler_reads(std::string_view text) {
  if (text.empty()) return "the profiler counts event 0";
  text = trim(text);
  if (text.size() > 1 && text[0] == '-' && is_digit(text[1])) return "it wraps to a huge number";
  const auto leading = leading_number(text);
  if (!leading) return "the profiler aborts";
  if (leading == intended_event(text)) return "ROCm 10.2 and later reject the file";
  return fmt::format("the profiler counts event {}", *leading);
}

bool read_event(const YamlNode& node, Definition& definition, Diagnostics& diagnostics) {
  if (!expect_kind(node, YamlKind::Scalar, "'event'", "the profiler aborts", diagnostics)) {
    return false;
  }
  definition.event = field_of(node);
  if (const auto number = parse_decimal(node.value)) {
    definition.event_number = *number;
    return true;
  }
  Diagnostic& diagnostic = add(diagnostics, Rule::InvalidEvent, node.span,
                               fmt::format("event {} is not a decimal number of 64 bits: {}",
                                           quote(node.value), what_the_profiler_reads(node.value)),
                               "write the event's number in decimal digits");
  if (!node.value.empty() && !leading_number(node.value)) diagnostic.reach = Reach::Profiler;
  if (const auto number = intended_event(node.value)) {
    diagnostic.help = fmt::format("write {}", *number);
    diagnostic.fix = safe_fix("Write the event in decimal", node.span, std::to_string(*number));
    definition.event_number = *number;
    return true;  // So that the other rules judge the number that is meant.
  }
  return false;
}

bool is_blank(const YamlNode& node) {
  return node.kind == YamlKind::Null || (node.kind == YamlKind::Scalar && node.value.empty());
}

bool read_expression(KeyReader& keys, const YamlNode& node, Definition& definition,
                     Diagnostics& diagnostics) {
  if (is_blank(node)) {
    add(diagnostics, Rule::MissingEventOrExpression, node.site,
        "'expression' is empty: the profiler aborts",
        "write a formula, such as reduce(SQ_WAVES,sum)");
    return false;
  }
  if (!expect_kind(node, YamlKind::Scalar, "'expression'", "the profiler aborts", diagnostics)) {
    return false;
  }
  if (keys.take_cut_pieces(node)) {
    add(diagnostics, Rule::ExpressionSyntax, node.span,
        fmt::format("inside braces a comma ends the text: the profiler sees only {} and aborts",
                    quote(node.value)),
        "put the expression in quotes");
    return false;
  }
  definition.expression = field_of(node);
  return true;
}

bool read_block(const YamlNode& node, Definition& definition, Diagnostics& diagnostics) {
  if (is_blank(node)) {
    add(diagnostics, Rule::EventWithoutBlock, node.site, "'block' is empty: the profiler aborts",
        "name the hardware block, such as SQ");
    return false;
  }
  if (!expect_kind(node, YamlKind::Scalar, "'block'", "the profiler aborts", diagnostics)) {
    return false;
  }
  definition.block = field_of(node);
  return true;
}

class BodyReader {
 public:
  BodyReader(KeyReader& keys, KeyReader& outer, Diagnostics& diagnostics)
      : keys_(keys), outer_(outer), diagnostics_(diagnostics) {}

  bool read(Definition& definition) {
    YamlEntry expression = keys_.find("expression");
    YamlEntry block = keys_.find("block");
    YamlEntry event = keys_.find("event");
    if (!expression && !block && !event) {
      const Rule rule = Rule::MissingEventOrExpression;
      const std::string message =
          "the definition has neither 'expression' nor 'block' and 'event': the profiler aborts";
      expression = look_elsewhere("expression", rule, message);
      if (expression && expression.value->kind == YamlKind::Null) return false;
      if (!expression) block = look_elsewhere("block", rule, message);
      if (!expression && !block) {
        add(diagnostics_, rule, head_of(*definition.node), message,
            "add an 'expression', or a 'block' and an 'event'");
        return false;
      }
      if (block) event = outer_.take_unknown("event");
    }
    if (expression && (block || event)) {
      report_both(expression, block ? block : event);
      if (is_blank(*expression.value)) return false;
    }
    if (expression) return read_expression(keys_, *expression.value, definition, diagnostics_);
    return read_hardware(block, event, definition);
  }

 private:
  // A key that is misspelt, or indented too little.
  YamlEntry look_elsewhere(std::string_view key, Rule rule, const std::string& message) {
    if (const YamlEntry typo = keys_.recover(key, rule, message)) return typo;
    const YamlEntry stray = outer_.take_unknown(key);
    if (stray) {
      add(diagnostics_, rule, stray.key->site, message,
          fmt::format("indent {} so that it is part of the definition above", quote(key)));
    }
    return stray;
  }

  YamlEntry require_partner(const YamlEntry& present, std::string_view key, Rule rule,
                            const std::string& message, std::string help) {
    const YamlEntry entry = look_elsewhere(key, rule, message);
    if (!entry) add(diagnostics_, rule, present.key->site, message, std::move(help));
    return entry && entry.value->kind != YamlKind::Null ? entry : YamlEntry{};
  }

  bool read_hardware(YamlEntry block, YamlEntry event, Definition& definition) {
    if (!block) {
      block = require_partner(event, "block", Rule::EventWithoutBlock,
                              "'event' has no 'block': the profiler aborts",
                              "add the hardware block that counts it, such as 'block: SQ'");
    } else if (!event) {
      event = require_partner(block, "event", Rule::BlockWithoutEvent,
                              "'block' has no 'event': the profiler silently counts event 0",
                              "add 'event:' with the event's number");
    }
    const bool block_read = block && read_block(*block.value, definition, diagnostics_);
    const bool event_read = event && read_event(*event.value, definition, diagnostics_);
    return block_read && event_read;
  }

  void report_both(const YamlEntry& expression, const YamlEntry& hardware) {
    add(diagnostics_, Rule::ExpressionWithEvent, hardware.key->site,
        fmt::format("the definition has both 'expression' and {}: ROCm 10.2 and later reject the "
                    "file, and earlier releases ignore one of them",
                    quote(hardware.key->value)),
        "keep either 'expression', or 'block' and 'event'")
        .related.push_back({expression.key->site, "the expression is here"});
  }

  KeyReader& keys_;
  KeyReader& outer_;
  Diagnostics& diagnostics_;
};

}  // namespace

void read_event_or_expression(KeyReader& keys, KeyReader& outer, Definition& definition,
                              Diagnostics& diagnostics) {
  definition.broken = !BodyReader(keys, outer, diagnostics).read(definition);
}

void set_counter_from(Diagnostics& diagnostics, std::size_t first, std::string_view counter) {
  for (std::size_t i = first; i < diagnostics.size(); ++i) diagnostics[i].counter = counter;
}

}  // namespace countercheck
