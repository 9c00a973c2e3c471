#include "report/changes.hpp"

#include <fmt/core.h>

#include "analysis/derivation.hpp"
#include "report/table.hpp"

namespace countercheck {

namespace {

std::string label_of(const ArchitectureContext& side) {
  return truncated(side.target.gpus.empty() ? side.scope.architecture() : side.gpu.name);
}

void add_section(std::string& out, std::string_view title, const TableRows& rows) {
  if (!rows.empty()) out += fmt::format("{} ({}):\n{}\n", title, rows.size(), aligned(rows, "  "));
}

TableRows rows_of(const std::vector<const Symbol*>& counters) {
  TableRows rows;
  for (const Symbol* counter : counters) {
    rows.push_back({printable(counter->name), describe_body(*counter)});
  }
  return rows;
}

std::string render(const Comparison& changes, const ArchitectureContext& before,
                   const ArchitectureContext& after) {
  std::string out;
  add_section(out, "Added", rows_of(changes.added));
  add_section(out, "Removed", rows_of(changes.removed));
  TableRows renamed;
  for (const auto& [from, to] : changes.renamed) {
    renamed.push_back({printable(from->name), "-> " + printable(to->name)});
  }
  add_section(out, "Likely renamed", renamed);
  TableRows redefined;
  for (const auto& [from, to] : changes.redefined) {
    redefined.push_back(
        {printable(from->name), describe_body(*from) + "  ->  " + describe_body(*to)});
  }
  add_section(out, "Redefined", redefined);

  TableRows reshaped;
  for (ShapeChange change : changes.reshaped) {
    // Sizes on one side only would look like a change.
    const bool sized = change.before.sized && change.after.sized;
    change.before.sized = sized;
    change.after.sized = sized;
    reshaped.push_back(
        {std::string(change.block), describe(change.before), "-> " + describe(change.after)});
  }
  const std::string gpus = before.gpu.name == after.gpu.name
                               ? "on " + before.gpu.name
                               : fmt::format("from {} to {}", before.gpu.name, after.gpu.name);
  add_section(out, "Blocks with other dimensions " + gpus, reshaped);
  return out.empty() ? "No changes.\n\n" : out;
}

}  // namespace

std::string render_text(const DiffOutcome& outcome) {
  std::string text;
  for (const auto& [before, after, comparison] : outcome.changes) {
    text += fmt::format("== {} ({}) -> {} ({})\n\n{}", label_of(*before),
                        describe_table(before->target), label_of(*after),
                        describe_table(after->target), render(comparison, *before, *after));
  }
  return std::string(trim(text)) + "\n";
}

}  // namespace countercheck
