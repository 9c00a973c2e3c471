#include <fmt/core.h>

#include "analysis/comparison.hpp"
#include "catalog/architecture.hpp"
#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/explanation.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;
using Rows = std::vector<std::vector<std::string>>;

/// One side: the command's target, with what the argument names put in.
struct Side {
  Target target;
  bool names_hardware = false;
};

Side side_of(const std::string& argument, Options options) {
  TargetOptions& stated = options.target;
  const bool is_architecture = starts_with(lower_case(argument), "gfx") && !is_file(argument);
  const bool is_gpu = find_known_gpu(argument.substr(0, argument.find(':'))) != nullptr;
  if (is_architecture || is_gpu) {
    stated.architectures.assign(is_architecture ? 1 : 0, argument);
    stated.gpu = is_architecture ? "" : argument;
  } else if (argument == "latest" || (version_number(argument) && !is_file(argument))) {
    stated.rocm = argument;
    if (!stated.table.empty()) throw Error("to compare a table, give its path as one of the sides");
  } else if (is_file(argument) || is_folder(argument)) {
    stated.table = argument;
  } else {
    throw Error(quote(argument) + " is no release, architecture, GPU or table");
  }
  return {*settings_of(options).target, is_architecture || is_gpu};
}

std::string label_of(const ArchitectureContext& side) {
  return truncated(side.target.gpus.empty() ? side.scope.architecture() : side.gpu.name);
}

void add_section(std::string& out, std::string_view title, const Rows& rows) {
  if (!rows.empty()) out += fmt::format("{} ({}):\n{}\n", title, rows.size(), aligned(rows, "  "));
}

Rows rows_of(const std::vector<const Symbol*>& counters) {
  Rows rows;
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
  Rows renamed;
  for (const auto& [from, to] : changes.renamed) {
    renamed.push_back({printable(from->name), "-> " + printable(to->name)});
  }
  add_section(out, "Likely renamed", renamed);
  Rows redefined;
  for (const auto& [from, to] : changes.redefined) {
    redefined.push_back(
        {printable(from->name), describe_body(*from) + "  ->  " + describe_body(*to)});
  }
  add_section(out, "Redefined", redefined);

  Rows reshaped;
  for (const ShapeChange& change : changes.reshaped) {
    reshaped.push_back(
        {std::string(change.block), describe(change.before), "-> " + describe(change.after)});
  }
  const std::string gpus = before.gpu.name == after.gpu.name
                               ? "on " + before.gpu.name
                               : fmt::format("from {} to {}", before.gpu.name, after.gpu.name);
  add_section(out, "Blocks with other dimensions " + gpus, reshaped);
  return out.empty() ? "No changes.\n\n" : out;
}

void write_names(JsonWriter& json, const std::vector<const Symbol*>& counters) {
  json.begin_array();
  for (const Symbol* counter : counters) json.text(counter->name);
  json.end();
}

void write(JsonWriter& json, const Comparison& changes, const ArchitectureContext& before,
           const ArchitectureContext& after) {
  json.begin_object();
  for (const ArchitectureContext* side : {&before, &after}) {
    json.key(side == &before ? "from" : "to").begin_object(one_line);
    json.key("rocm").text(side->target.release.name);
    json.key("architecture").text(side->scope.architecture());
    json.key("gpu").text_or_null(!side->gpu.topology ? "" : side->gpu.name).end();
  }
  write_names(json.key("added"), changes.added);
  write_names(json.key("removed"), changes.removed);
  json.key("renamed").begin_array();
  for (const auto& [from, to] : changes.renamed) {
    json.begin_object(one_line).key("from").text(from->name).key("to").text(to->name).end();
  }
  json.end().key("redefined").begin_array();
  for (const auto& [from, to] : changes.redefined) {
    json.begin_object(one_line).key("name").text(from->name);
    json.key("from").text(describe_body(*from)).key("to").text(describe_body(*to)).end();
  }
  json.end().key("dimensions").begin_array();
  for (const ShapeChange& change : changes.reshaped) {
    json.begin_object(one_line).key("block").text(change.block);
    write_shape(json.key("from"), change.before);
    write_shape(json.key("to"), change.after);
    json.end();
  }
  json.end().end();
}

std::vector<std::pair<std::string, std::string>> pairs_of(const Side& from, const Side& to) {
  if (from.names_hardware) return {{from.target.architectures[0], to.target.architectures[0]}};
  std::vector<std::string> names = from.target.architectures;
  if (names.empty()) {
    names = architectures_with_counters(from.target);
    for (std::string& name : architectures_with_counters(to.target)) {
      names.push_back(std::move(name));
    }
    sort_architectures(names);
  }
  std::vector<std::pair<std::string, std::string>> pairs;
  pairs.reserve(names.size());
  for (const std::string& name : names) pairs.emplace_back(name, name);
  return pairs;
}

}  // namespace

int run_diff(const Options& options) {
  if (options.arguments.size() != 2) {
    throw Error("name two releases or two architectures: 'diff 6.4 7.0', 'diff gfx90a gfx942'");
  }
  Side from = side_of(options.arguments[0], options);
  Side to = side_of(options.arguments[1], options);
  if (from.names_hardware != to.names_hardware) {
    throw Error("compare two releases or tables, or else two architectures or GPUs");
  }
  // What only a later table has is not known to be in a release between two tables.
  for (Target* target : {&from.target, &to.target}) {
    target->release.next_table = {};
    if (target->table.document() == nullptr) target->table = Table(target->release);
  }
  JsonWriter json = begin_json(start_report(to.target));
  json.key("changes").begin_array();
  std::string text;
  for (const auto& [old_name, new_name] : pairs_of(from, to)) {
    ArchitectureContext before(from.target, old_name);
    ArchitectureContext after(to.target, new_name);
    const Comparison changes = compare(before, after);
    write(json, changes, before, after);
    text +=
        fmt::format("== {} ({}) -> {} ({})\n\n{}", label_of(before), describe_table(from.target),
                    label_of(after), describe_table(to.target), render(changes, before, after));
  }
  print(options.format == "json" ? json.end().end().take() : std::string(trim(text)) + "\n");
  return success;
}

}  // namespace countercheck::cli
