#include "results/read/database_tables.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "results/read/json_agents.hpp"
#include "results/read/sqlite.hpp"

namespace countercheck {
namespace {

std::map<RowKey, DatabaseAgent> read_agents(const std::string& path, bool is_of_systems) {
  std::map<RowKey, DatabaseAgent> agents;
  if (!has_table(path, "rocpd_info_agent")) return agents;
  for (SqlRows rows(path, "SELECT * FROM rocpd_info_agent"); rows.next();) {
    const auto field = [&](std::string_view name) { return rows.text(rows.find_column(name)); };
    DatabaseAgent& agent = agents[{std::string(field("guid")), rows.whole(rows.column("id"))}];
    // Each as its own tool numbers them.
    agent.name =
        is_of_systems
            ? fmt::format("GPU {}", field("type_index"))
            : fmt::format("Agent {}",
                          field(rows.find_column("logical_index") >= 0 ? "logical_index" : "id"));
    agent.is_cpu = field("type") == "CPU";
    if (!agent.is_cpu) {
      agent.gpu = gpu_from_json(field("name"), Json::parse(field("extdata"), nullptr, false));
    }
  }
  return agents;
}

}  // namespace

std::string process_key(std::string_view pid, std::string_view guid) {
  return fmt::format("{} {}", pid, guid);
}

DatabaseTables read_tables(const std::string& path) {
  DatabaseTables tables;
  if (has_table(path, "rocpd_info_pmc")) {
    for (SqlRows rows(path, "SELECT * FROM rocpd_info_pmc"); rows.next();) {
      const auto field = [&](std::string_view name) {
        return std::string(rows.text(rows.find_column(name)));
      };
      tables.counters[{field("guid"), rows.whole(rows.column("id"))}] = {
          field("name"), field("units"), rows.whole(rows.find_column("agent_id")),
          process_key(field("pid"), field("guid"))};
    }
  }
  // Only rocprofiler-systems gives its series units, and samples for their times.
  tables.is_of_systems =
      has_table(path, "rocpd_sample") &&
      std::any_of(tables.counters.begin(), tables.counters.end(),
                  [](const auto& entry) { return !entry.second.unit.empty(); }) &&
      SqlRows(path, "SELECT 1 FROM rocpd_sample").next();
  tables.agents = read_agents(path, tables.is_of_systems);
  return tables;
}

}  // namespace countercheck
