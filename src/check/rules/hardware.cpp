// The blocks and events of hardware counters.
#include <algorithm>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/rules/families.hpp"
#include "check/rules/offers.hpp"
#include "model/analysis/events.hpp"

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

  static Finding finding_on(Rule rule, const Symbol& symbol) {
    const Definition& definition = *symbol.site.definition;
    return {rule, rule == Rule::UnknownBlock ? definition.block.span : definition.event.span,
            symbol.name};
  }

  // aql/helpers.cpp: get_query_info.
  void report_block(const Symbol& symbol) {
    std::vector<std::string_view> names;
    names.reserve(check_.hardware.blocks.size());
    for (const Block* block : check_.hardware.blocks) names.push_back(block->name);
    // A block of another architecture is no typo: TCP is not TCC.
    const BuiltInRows all = built_in_rows();
    const bool exists_elsewhere = std::any_of(
        all.begin(), all.end(), [&](const TableRow& row) { return row.block == symbol.block; });
    const auto suggestion = exists_elsewhere ? "" : nearest(symbol.block, names);
    const bool only_case = lower_case(suggestion) == lower_case(symbol.block);
    Finding finding = finding_on(Rule::UnknownBlock, symbol);

    finding.message = fmt::format("there is no block {} on ", quote(symbol.block));
    finding.message_after_architectures = ": the profiler aborts at start-up";
    if (suggestion.empty()) {
      std::sort(names.begin(), names.end());
      finding.help = "the blocks are " + join(names);
    } else {
      finding.help = did_you_mean(suggestion);
      finding.fix = guessed_fix(finding.span, suggestion);
      finding.fix->safe = only_case;
    }
    check_.report(std::move(finding));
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
    } else {
      report_unknown_event(symbol, event,
                           std::max<std::uint64_t>(block.max_event, highest.value_or(0)));
    }
    return !too_wide;
  }

  // aqlprofile's check of the range is compiled out (src/core/pm4_factory.h: GetBlockInfo).
  void report_unknown_event(const Symbol& symbol, std::uint64_t event, std::uint64_t highest) {
    Finding finding = finding_on(Rule::UnknownEvent, symbol);
    finding.message = fmt::format("event {} is above {}, the highest known for {} on ", event,
                                  highest, symbol.block);
    finding.message_after_architectures = ": the profiler does not check, and may count nothing";
    finding.help = "check the number against this GPU's event list";
    check_.report(std::move(finding));
  }

  // The high half holds flags (counters/metrics.cpp: the constructor of Metric), and the rest goes
  // into a field of the select register (aqlprofile, gfxip/gfx9/gfx9_primitives.h: select_value).
  void report_too_wide(const Symbol& symbol, std::uint64_t event, std::uint32_t bits) {
    Finding finding = finding_on(Rule::EventTooWide, symbol);
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
    if (event >> 32U != 0) {
      finding.message =
          fmt::format("the profiler takes the bits above 32 of event {} for flags, which {} on ",
                      event, symbol.block);
      finding.message_after_architectures = " does not have";
    } else if (bits == 0) {
      finding.message = fmt::format("the profiler ignores the events of {} on ", symbol.block);
      finding.message_after_architectures = ": it always counts event 0";
    } else {
      finding.message =
          fmt::format("event {} does not fit the {} bits of {} on ", event, bits, symbol.block);
      finding.message_after_architectures =
          fmt::format(": the profiler counts event {}", event & mask);
    }
    finding.help = bits == 0 ? "no other event of this block can be counted there"
                             : fmt::format("use an event from 0 to {}", mask);
    check_.report(std::move(finding));
  }

  void check_sharing(const Symbol& symbol) {
    const auto [name, first] = check_.facts.first_names.of_event(symbol);
    if (name == symbol.name) return;
    Finding finding = finding_on(Rule::SharedEvent, symbol);
    finding.message = fmt::format("event {} of {} is already called {} on ", symbol.event,
                                  truncated(symbol.block), quote(name));
    finding.message_after_architectures = ": the two names cannot be collected in one pass";
    Advised advised = advised_in(check_, symbol);
    advised.is_alone = true;
    const bool may_derive = is_good_advice(check_.file, advised, finding.rule,
                                           {{}, "1*" + std::string(name)}, Change::SameValues);
    finding.help = may_derive
                       ? fmt::format("for a second name, write 'expression: 1*{}'", truncated(name))
                       : fmt::format("use {} in its place, or collect the two in different passes",
                                     truncated(name));
    if (first != nullptr && check_.owns(*first)) {
      finding.related.push_back({first->site.definition->event.span, "the same event"});
    }
    check_.report(std::move(finding));
  }

  ArchitectureCheck& check_;
  std::optional<std::vector<const TableRow*>> rows_;
};

}  // namespace

void check_hardware(ArchitectureCheck& check) {
  EventCheck events(check);
  for (const Symbol* symbol : check.symbols) {
    if (symbol->kind == SymbolKind::Hardware) events.run(*symbol);
  }
}

}  // namespace countercheck
