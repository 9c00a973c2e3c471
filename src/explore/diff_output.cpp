#include "explore/diff_output.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "base/text.hpp"
#include "base/text_table.hpp"
#include "check/output/json_parts.hpp"
#include "model/analysis/derivation.hpp"
#include "model/catalog/renames.hpp"

namespace countercheck {
namespace {

std::string label_of(const ArchitectureContext& side) {
  return truncated(side.target.gpus.empty() ? side.scope.architecture() : side.gpu.name);
}

/// One kind of change. Each change stands once, with the architectures that have it.
struct Section {
  const char* title;
  /// By the counter or block, and the lines that say what happens to it.
  std::map<std::pair<std::string_view, std::vector<std::string>>, std::vector<std::string>>
      changes{};
};

struct Sections {
  Section added{"Added"};
  Section removed{"Removed"};
  Section renamed{"Likely renamed"};
  Section redefined{"Redefined"};
  Section affected{"Affected through a part"};
  Section redescribed{"Described anew"};
  Section reshaped{"Blocks with other dimensions"};
};

std::vector<std::string> describe_rename(const CounterPair& pair, std::string_view architecture) {
  std::vector<std::string> lines{"-> " + printable(pair.after->name)};
  const auto is_it = [&](std::string_view name) { return name == pair.after->name; };
  const auto known = find_replacement(pair.before->name, architecture, is_it);
  if (known && !known->difference.empty()) lines.emplace_back(known->difference);
  return lines;
}

std::string describe_shapes(ShapeChange shapes, const Change& change) {
  // Sizes on one side only would look like a change.
  const bool sized = shapes.before.sized && shapes.after.sized;
  shapes.before.sized = sized;
  shapes.after.sized = sized;
  std::string text = describe(shapes.before) + "  ->  " + describe(shapes.after);
  const bool is_gpu_named = !change.after->target.gpus.empty();
  if (!sized || is_gpu_named) return text;
  const std::string& before = change.before->gpu.name;
  const std::string& after = change.after->gpu.name;
  return fmt::format("{} ({})", text, before == after ? after : before + " -> " + after);
}

void add_change(const Change& change, Sections& sections) {
  const std::string& architecture = change.after->scope.architecture();
  const auto add = [&](Section& section, std::string_view name, std::vector<std::string> lines) {
    section.changes[{name, std::move(lines)}].push_back(architecture);
  };
  const Comparison& comparison = change.comparison;
  for (const Symbol* counter : comparison.added) {
    add(sections.added, counter->name, {describe_body(*counter)});
  }
  for (const Symbol* counter : comparison.removed) {
    add(sections.removed, counter->name, {describe_body(*counter)});
  }
  for (const CounterPair& pair : comparison.renamed) {
    add(sections.renamed, pair.before->name, describe_rename(pair, architecture));
  }
  for (const auto& [from, to] : comparison.redefined) {
    add(sections.redefined, from->name, {describe_body(*from), "-> " + describe_body(*to)});
  }
  for (const auto& [counter, cause] : comparison.affected) {
    add(sections.affected, counter->name, {"uses " + printable(cause->name)});
  }
  for (const auto& [from, to] : comparison.redescribed) {
    constexpr std::size_t longest = 2000;
    add(sections.redescribed, from->name,
        {on_one_line(from->description, longest), "-> " + on_one_line(to->description, longest)});
  }
  for (const ShapeChange& shapes : comparison.reshaped) {
    add(sections.reshaped, shapes.block, {describe_shapes(shapes, change)});
  }
}

std::string render_section(const Section& section, bool names_architectures) {
  if (section.changes.empty()) return {};
  TableRows rows;
  for (const auto& [change, architectures] : section.changes) {
    std::string name = printable(change.first);
    for (const std::string& line : change.second) rows.push_back({std::exchange(name, {}), line});
    if (names_architectures) {
      rows.back().back() += "  [" + printable(join(architectures, " ")) + "]";
    }
  }
  return fmt::format("\n{} ({}):\n{}", section.title, section.changes.size(), aligned(rows, "  "));
}

Json side_as_json(const ArchitectureContext& side) {
  return {{"rocm", side.target.release.name},
          {"architecture", side.scope.architecture()},
          {"gpu", gpu_name(side.gpu)}};
}

Json change_as_json(const Change& change) {
  const auto name = [](const Symbol* counter) { return Json(counter->name); };
  const auto rename = [](const CounterPair& pair) -> Json {
    return {{"from", pair.before->name}, {"to", pair.after->name}};
  };
  const auto redefinition = [](const CounterPair& pair) -> Json {
    return {{"name", pair.before->name},
            {"from", describe_body(*pair.before)},
            {"to", describe_body(*pair.after)}};
  };
  const auto effect = [](const AffectedCounter& one) -> Json {
    return {{"name", one.counter->name}, {"through", one.cause->name}};
  };
  const auto redescription = [](const CounterPair& pair) -> Json {
    return {{"name", pair.before->name},
            {"from", pair.before->description},
            {"to", pair.after->description}};
  };
  const auto new_shape = [](const ShapeChange& one) -> Json {
    return {{"block", one.block},
            {"from", shape_as_json(one.before)},
            {"to", shape_as_json(one.after)}};
  };
  const Comparison& comparison = change.comparison;
  return {{"from", side_as_json(*change.before)},
          {"to", side_as_json(*change.after)},
          {"added", array_of(comparison.added, name)},
          {"removed", array_of(comparison.removed, name)},
          {"renamed", array_of(comparison.renamed, rename)},
          {"redefined", array_of(comparison.redefined, redefinition)},
          {"affected", array_of(comparison.affected, effect)},
          {"descriptions", array_of(comparison.redescribed, redescription)},
          {"dimensions", array_of(comparison.reshaped, new_shape)}};
}

}  // namespace

std::string render_text(const DiffOutcome& outcome) {
  Sections all;
  for (const Change& change : outcome.changes) add_change(change, all);
  const bool has_one = outcome.changes.size() == 1;
  std::string text;
  for (const Section* section : {&all.added, &all.removed, &all.renamed, &all.redefined,
                                 &all.affected, &all.redescribed, &all.reshaped}) {
    text += render_section(*section, !has_one);
  }
  const std::string before = describe_table(*outcome.before);
  const std::string after = describe_table(*outcome.after);
  const std::string head =
      has_one ? fmt::format("{} ({}) -> {} ({})", label_of(*outcome.changes.front().before), before,
                            label_of(*outcome.changes.front().after), after)
              : fmt::format("{} -> {}, on {}", before, after,
                            pluralize(outcome.changes.size(), "architecture"));
  return fmt::format("== {}\n{}", head, text.empty() ? "\nNo changes.\n" : text);
}

std::string render_json(const DiffOutcome& outcome) {
  return report_with(outcome.report, "changes", array_of(outcome.changes, change_as_json));
}

}  // namespace countercheck
