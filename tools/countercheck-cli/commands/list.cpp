#include <algorithm>
#include <deque>
#include <map>

#include "catalog/constants.hpp"
#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;

/// The same items as a table for people and as JSON. Only one of them is printed.
struct Listing {
  std::vector<std::vector<std::string>> rows;
  JsonWriter json;
};

// A pattern without wildcards matches any part of a name, in any case.
bool is_wanted(std::string_view name, const Options& options) {
  const auto matches = [&](const std::string& pattern) {
    const std::string lower = lower_case(pattern);
    return matches_pattern(lower_case(name), has_wildcard(lower) ? lower : "*" + lower + "*");
  };
  return options.arguments.empty() ||
         std::any_of(options.arguments.begin(), options.arguments.end(), matches);
}

void list_rules(const Options& options, Listing& out) {
  out.json.key("rules").begin_array();
  for (const RuleInfo& rule : all_rules()) {
    if (!is_wanted(rule.id, options)) continue;
    out.json.begin_object(one_line).key("id").text(rule.id);
    out.json.key("severity").text(name_of(rule.severity)).key("summary").text(rule.summary).end();
    out.rows.push_back(
        {std::string(rule.id), std::string(name_of(rule.severity)), std::string(rule.summary)});
  }
}

void list_gpus(const Options& options, const Target& target, Listing& out) {
  out.rows.push_back(
      {"GPU", "ARCHITECTURE", "CUS", "XCCS", "ENGINES", "PARTITION MODES", "FIGURES"});
  out.json.key("gpus").begin_array();
  for (const KnownGpu& known : known_gpus()) {
    if (!is_targeted(target, known.architecture) || !is_wanted(known.name, options)) continue;
    const Topology topology = *require_known_gpu(known.name).topology;
    std::vector<std::string_view> modes = split(known.partitions);
    for (auto& mode : modes) mode = mode.substr(0, mode.find('='));
    out.rows.push_back({std::string(known.name), std::string(known.architecture),
                        std::to_string(topology.compute_units), std::to_string(topology.xccs),
                        std::to_string(topology.engines), modes.empty() ? "-" : join(modes, " "),
                        std::string(known.evidence)});
    out.json.begin_object(one_line).key("name").text(known.name);
    out.json.key("architecture").text(known.architecture);
    out.json.key("compute_units")
        .integer(topology.compute_units)
        .key("xccs")
        .integer(topology.xccs);
    out.json.key("shader_engines").integer(topology.engines).key("partitions").texts(modes).end();
  }
}

std::vector<std::string> architectures_of(const Target& target) {
  return target.architectures.empty() ? architectures_with_counters(target) : target.architectures;
}

void list_blocks(const Options& options, const Target& target, Listing& out) {
  out.rows.push_back({"ARCHITECTURE", "BLOCK", "SLOTS", "MAX EVENT", "DIMENSIONS"});
  out.json.key("blocks").begin_array();
  for (const std::string& architecture : architectures_of(target)) {
    const Hardware hardware = hardware_of(architecture, target.release);
    if (hardware.blocks.empty() && !target.architectures.empty()) {
      log_of(options)(LogLevel::Warn,
                      "the blocks of " + truncated(architecture) + " are not known");
    }
    const Gpu gpu = gpus_for(target, architecture).front();
    for (const Block* block : hardware.blocks) {
      if (!is_wanted(block->name, options)) continue;
      const auto shape = shape_of(*block, hardware, gpu);
      std::string dimensions = shape ? describe(*shape) : "not known";
      if (shape && gpu.topology) dimensions += " on " + gpu.name;
      out.rows.push_back({architecture, std::string(block->name), std::to_string(block->slots),
                          std::to_string(block->max_event), dimensions});
      out.json.begin_object(one_line).key("name").text(block->name);
      out.json.key("architecture").text(architecture);
      out.json.key("gpu").text_or_null(!gpu.topology ? "" : gpu.name);
      out.json.key("slots").integer(block->slots).key("max_event").integer(block->max_event);
      out.json.key("dimensions");
      shape ? write_shape(out.json, *shape, (*shape).sized) : void(out.json.null());
      out.json.end();
    }
  }
}

// A derived counter belongs to every block that it reads.
bool passes_filters(EventFinder& finder, const Symbol& symbol, const Options& options) {
  if (!options.kind.empty() && options.kind != name_of(symbol.kind)) return false;
  if (options.block.empty()) return true;
  const auto events = finder.events_of(symbol);
  return std::any_of(events.begin(), events.end(), [&](EventUse use) {
    return lower_case(use.counter->block) == lower_case(options.block);
  });
}

void list_counters(const Options& options, const Target& target, Listing& out) {
  struct Entry {
    const Symbol* symbol;
    std::vector<std::string> architectures;
  };
  const auto architectures = architectures_of(target);
  std::deque<ArchitectureContext> contexts;
  std::map<std::pair<std::string_view, std::string>, Entry> entries;  // By name and meaning.
  for (const std::string& architecture : architectures) {
    Scope& scope = contexts.emplace_back(target, architecture).scope;
    for (const auto name :
         options.kind == "constant" ? usable_constants() : scope.counter_names()) {
      if (!is_wanted(name, options)) continue;
      const Symbol& symbol = *scope.resolve(name);
      if (symbol.kind == SymbolKind::Broken ||
          !passes_filters(contexts.back().events, symbol, options)) {
        continue;
      }
      entries.insert({{name, describe_body(symbol)}, {&symbol, {}}})
          .first->second.architectures.push_back(architecture);
    }
  }
  out.json.key("counters").begin_array();
  for (const auto& [key, entry] : entries) {
    const Symbol& symbol = *entry.symbol;
    out.rows.push_back({printable(symbol.name), key.second});
    if (architectures.size() > 1) {
      const bool everywhere = entry.architectures.size() == architectures.size();
      out.rows.back().back() +=
          everywhere ? "" : "  [" + printable(join(entry.architectures, " ")) + "]";
    }
    out.json.begin_object(one_line).key("name").text(symbol.name);
    out.json.key("kind").text(name_of(symbol.kind)).key("block").text_or_null(symbol.block);
    out.json.key("event");
    symbol.kind == SymbolKind::Hardware ? out.json.integer(symbol.event) : out.json.null();
    out.json.key("expression").text_or_null(symbol.expression);
    out.json.key("description").text_or_null(symbol.description);
    out.json.key("architectures").texts(entry.architectures).end();
  }
  if (entries.empty()) {
    log_of(options)(LogLevel::Warn,
                    "no counter matches in the " + describe_table(target) +
                        (options.block.empty() ? "" : "; 'list --blocks' names the blocks"));
  }
}

}  // namespace

int run_list(const Options& options) {
  const Settings settings =
      options.list_rules ? Settings{std::make_shared<const Target>(), {}} : settings_of(options);
  const Target& target = *settings.target;
  Report report = start_report(target);
  check_extras(settings, report);
  Listing listing{{}, begin_json(report)};
  if (options.list_rules) {
    list_rules(options, listing);
  } else if (options.list_gpus) {
    list_gpus(options, target, listing);
  } else if (options.list_blocks) {
    list_blocks(options, target, listing);
  } else {
    list_counters(options, target, listing);
  }
  if (options.format == "json") {
    print(listing.json.end().end().take());
  } else {
    print_findings(report, options);
    print(aligned(listing.rows));
  }
  return exit_status(report, options);
}

}  // namespace countercheck::cli
