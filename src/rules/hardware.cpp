// The blocks and events of hardware counters.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/events.hpp"
#include "rules/families.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

class EventCheck {
 public:
  explicit EventCheck(ArchitectureCheck& check) : check_(check) {}

  void run(const Symbol& symbol) {
    const Block* block = find_block(check_.hardware, symbol.block);
    if (block == nullptr && !highest_built_in_event(symbol.block)) return report_block(symbol);
    if (block != nullptr && !check_number(symbol, *block)) return;
    check_sharing(symbol);
  }

 private:
  const std::vector<const TableRow*>& rows() {
    if (!rows_) rows_ = check_.file.target.table.rows_for(check_.scope.architecture());
    return *rows_;
  }

  // What a built-in counter uses is valid, whatever the block table says.
  std::optional<std::uint64_t> highest_built_in_event(std::string_view block) {
    std::optional<std::uint64_t> highest;
    for (const TableRow* row : rows()) {
      if (row->block == block) highest = std::max(highest.value_or(0), row->event);
    }
    return highest;
  }

  Diagnostic* open(Rule rule, const Symbol& symbol) {
    const Definition& definition = *symbol.site.definition;
    const Span span = rule == Rule::UnknownBlock ? definition.block.span : definition.event.span;
    return check_.file.findings.open(rule, symbol, span);
  }

  void report_block(const Symbol& symbol) {
    Diagnostic* diagnostic = open(Rule::UnknownBlock, symbol);
    std::vector<std::string_view> names;
    bool measured = false;
    for (const Block* block : check_.hardware.blocks) {
      names.push_back(block->name);
      measured |= block->evidence != Evidence::Transcribed;
    }
    const auto suggestion = nearest(symbol.block, names);
    const bool only_case = lower_case(suggestion) == lower_case(symbol.block);
    if (diagnostic != nullptr) diagnostic->severity = Severity::Warning;
    if (measured || only_case) check_.file.findings.last().severity = Severity::Error;
    if (diagnostic == nullptr) return;
    diagnostic->message = fmt::format("there is no block {} on {}: the profiler aborts at start-up",
                                      quote(symbol.block), these_architectures);
    std::sort(names.begin(), names.end());
    diagnostic->help = "the blocks are " + join(names);
    if (suggestion.empty()) return;
    diagnostic->help = did_you_mean(suggestion);
    diagnostic->fix = guessed_fix(diagnostic->span, suggestion);
    diagnostic->fix->safe = only_case;
  }

  bool check_number(const Symbol& symbol, const Block& block) {
    const bool accumulated = use_of(symbol).mode != Accumulation::None && block.accumulates;
    const std::uint64_t event = accumulated ? event_number(symbol) : symbol.event;
    const std::uint32_t bits = block.event_bits.value_or(32);
    const bool too_wide = event >> bits != 0;
    if (!too_wide && event <= block.max_event) return true;
    const auto highest = highest_built_in_event(symbol.block);
    if (highest && event <= *highest) return true;
    if (too_wide) {
      report_too_wide(symbol, event, bits);
    } else if (Diagnostic* diagnostic = open(Rule::UnknownEvent, symbol)) {
      diagnostic->message = fmt::format(
          "event {} is above {}, the highest known for {} on {}: the profiler does not "
          "check, and may count nothing",
          event, std::max<std::uint64_t>(block.max_event, highest.value_or(0)), block.name,
          these_architectures);
      diagnostic->help = "check the number against this GPU's event list";
    }
    return !too_wide;
  }

  void report_too_wide(const Symbol& symbol, std::uint64_t event, std::uint32_t bits) {
    Diagnostic* diagnostic = open(Rule::EventTooWide, symbol);
    if (diagnostic == nullptr) return;
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
    if (event >> 32U != 0) {
      diagnostic->message = fmt::format(
          "the profiler takes the bits above 32 of event {} for flags, which {} on {} does not "
          "have",
          event, symbol.block, these_architectures);
    } else if (bits == 0) {
      diagnostic->message =
          fmt::format("the profiler ignores the events of {} on {}: it always counts event 0",
                      symbol.block, these_architectures);
    } else {
      diagnostic->message =
          fmt::format("event {} does not fit the {} bits of {} on {}: the profiler counts event {}",
                      event, bits, symbol.block, these_architectures, event & mask);
    }
    diagnostic->help = bits == 0 ? "no other event of this block can be counted there"
                                 : fmt::format("use an event from 0 to {}", mask);
  }

  void check_sharing(const Symbol& symbol) {
    if (names_.empty() && !check_.file.standalone) {
      for (const TableRow* row : rows()) names_.insert({{row->block, row->event}, {row->name, {}}});
      for (const Symbol* other : check_.scope.defined()) {
        if (other->site.document == &check_.file.document) continue;
        names_.insert({{other->block, other->event}, {other->name, {}}});
      }
    }
    const Span span = symbol.site.definition->event.span;
    const auto& [name, place] =
        names_.insert({{symbol.block, symbol.event}, {symbol.name, span}}).first->second;
    if (name == symbol.name) return;
    Diagnostic* diagnostic = open(Rule::SharedEvent, symbol);
    if (diagnostic == nullptr) return;
    diagnostic->message = fmt::format(
        "event {} of {} is already called {} on {}: the two names cannot be collected in one pass",
        symbol.event, truncated(symbol.block), quote(name), these_architectures);
    diagnostic->help = fmt::format("for a second name, write 'expression: 1*{}'", truncated(name));
    if (place) diagnostic->related.push_back({*place, "the same event"});
  }

  ArchitectureCheck& check_;
  std::optional<std::vector<const TableRow*>> rows_;
  /// The first name of each block and event, and its place if it is in the file.
  std::map<std::pair<std::string_view, std::uint64_t>,
           std::pair<std::string_view, std::optional<Span>>>
      names_;
};

}  // namespace

void check_events(ArchitectureCheck& check) {
  EventCheck events(check);
  for (const Symbol* symbol : check.symbols) {
    if (symbol->kind == SymbolKind::Hardware) events.run(*symbol);
  }
}

}  // namespace countercheck
