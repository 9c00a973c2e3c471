#include "explore/listing_output.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text_table.hpp"
#include "check/output/json_parts.hpp"
#include "check/output/rule_page.hpp"

namespace countercheck {

namespace {

// Examples are indented in place of their fences.
std::string for_terminal(std::string_view page) {
  std::string out;
  bool in_example = false;
  while (!page.empty()) {
    const auto line = page.substr(0, page.find('\n'));
    page.remove_prefix(std::min(line.size() + 1, page.size()));
    if (starts_with(line, "```")) {
      in_example = !in_example;
    } else {
      out.append(in_example ? "    " : "").append(line).push_back('\n');
    }
  }
  return out;
}

Json rule_as_json(const RuleInfo& rule) {
  return {{"id", rule.id}, {"severity", name_of(rule.severity)}, {"summary", rule.summary}};
}

}  // namespace

std::string render_text(const std::vector<RuleInfo>& rules) {
  TableRows rows;
  for (const RuleInfo& rule : rules) {
    rows.push_back(
        {std::string(rule.id), std::string(name_of(rule.severity)), std::string(rule.summary)});
  }
  return aligned(rows);
}

std::string render_text(const std::vector<ListedGpu>& gpus) {
  TableRows rows{{"GPU", "ARCHITECTURE", "CUS", "XCCS", "ENGINES", "PARTITION MODES", "FIGURES"}};
  for (const auto& [known, topology, modes] : gpus) {
    rows.push_back({std::string(known.name), std::string(known.architecture),
                    std::to_string(topology.compute_units), std::to_string(topology.xccs),
                    std::to_string(topology.engines), modes.empty() ? "-" : join(modes, " "),
                    std::string(known.evidence)});
  }
  return aligned(rows);
}

std::string render_text(const std::vector<ListedBlock>& blocks) {
  TableRows rows{{"ARCHITECTURE", "BLOCK", "SLOTS", "MAX EVENT", "DIMENSIONS"}};
  for (const auto& [block, gpu, shape] : blocks) {
    std::string dimensions = shape ? describe(*shape) : "not known";
    if (shape && shape->sized) dimensions += " on " + gpu.name;
    rows.push_back({gpu.architecture, std::string(block->name), std::to_string(block->slots),
                    std::to_string(block->max_event), dimensions});
  }
  return aligned(rows);
}

std::string render_text(const std::vector<ListedCounter>& counters) {
  TableRows rows;
  for (const ListedCounter& counter : counters) {
    const std::string where =
        counter.is_everywhere ? "" : "  [" + printable(join(counter.architectures, " ")) + "]";

    std::vector<std::string> parts{text_with_unit(counter.meaning),
                                   counter.is_metric && !counter.meaning.phrase.empty()
                                       ? ""
                                       : on_one_line(counter.description, 100),
                                   (counter.is_metric ? "metric" : counter.summary) + where};
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    rows.push_back({printable(counter.name), join(parts, " | ")});
  }
  return aligned(rows);
}

std::string render_text(const Coverage& coverage) {
  TableRows rows;
  // By those that lack a counter, and their siblings that have it.
  std::map<std::string, std::vector<std::string>> gaps;
  for (const CounterCoverage& counter : coverage) {
    rows.push_back({printable(counter.name), printable(join(counter.architectures, " "))});
    if (counter.gaps.empty()) continue;
    gaps[fmt::format("not on {}, but on {}", in_prose(counter.gaps, 20),
                     in_prose(counter.siblings, 20))]
        .push_back(printable(counter.name));
  }
  std::string text = aligned(rows);
  text += gaps.empty() ? "\nNo gaps among sibling architectures.\n"
                       : "\nGaps among sibling architectures:\n";
  for (const auto& [where, names] : gaps) {
    text += fmt::format("  {} ({}):\n    {}\n", printable(where), names.size(), join(names, " "));
  }
  return text;
}

std::string render_rule_page(const RuleInfo& rule) {
  return fmt::format("{} ({}): {}\n\n{}", rule.id, name_of(rule.severity), rule.summary,
                     for_terminal(page_of(rule)));
}

std::string render_json(const Report& report, const std::vector<RuleInfo>& rules) {
  return report_with(report, "rules", array_of(rules, rule_as_json));
}

std::string render_json(const Report& report, const std::vector<ListedGpu>& gpus) {
  const auto convert = [](const ListedGpu& gpu) -> Json {
    return {{"name", gpu.known.name},
            {"architecture", gpu.known.architecture},
            {"compute_units", gpu.topology.compute_units},
            {"xccs", gpu.topology.xccs},
            {"shader_engines", gpu.topology.engines},
            {"partitions", gpu.partition_modes}};
  };
  return report_with(report, "gpus", array_of(gpus, convert));
}

std::string render_json(const Report& report, const std::vector<ListedBlock>& blocks) {
  const auto convert = [](const ListedBlock& listed) -> Json {
    return {{"name", listed.block->name},
            {"architecture", listed.gpu.architecture},
            {"gpu", gpu_name(listed.gpu)},
            {"slots", listed.block->slots},
            {"max_event", listed.block->max_event},
            {"dimensions", listed.shape ? shape_as_json(*listed.shape) : Json()}};
  };
  return report_with(report, "blocks", array_of(blocks, convert));
}

std::string render_json(const Report& report, const std::vector<ListedCounter>& counters) {
  const auto convert = [](const ListedCounter& counter) -> Json {
    return {{"name", counter.name},
            {"kind", kind_name(counter.kind, counter.is_metric)},
            {"block", json_text_or_null(counter.block)},
            {"event", counter.kind == SymbolKind::Hardware ? Json(counter.event) : Json()},
            {"expression", json_text_or_null(counter.expression)},
            {"meaning", json_text_or_null(text_of(counter.meaning))},
            {"unit", json_text_or_null(counter.meaning.unit)},
            {"description", json_text_or_null(counter.description)},
            {"architectures", counter.architectures}};
  };
  // Whatever is among the counters can be asked of rocprofv3.
  Json json = report_as_json(report);
  json["counters"] = Json::array();
  json["metrics"] = Json::array();
  for (const ListedCounter& one : counters) {
    json[one.is_metric ? "metrics" : "counters"].push_back(convert(one));
  }
  return json_document(json);
}

std::string render_json(const Report& report, const Coverage& coverage) {
  const auto convert = [](const CounterCoverage& counter) -> Json {
    return {
        {"name", counter.name}, {"architectures", counter.architectures}, {"gaps", counter.gaps}};
  };
  return report_with(report, "coverage", array_of(coverage, convert));
}

std::string render_rule_json(const RuleInfo& rule) {
  Json json = rule_as_json(rule);
  json["page"] = page_of(rule);
  return report_with(start_report(Target{}), "rule", std::move(json));
}

}  // namespace countercheck
