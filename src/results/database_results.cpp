// rocprofv3's SQLite database, rocpd (share/rocprofiler-sdk-rocpd/data_views.sql).
#include <fmt/core.h>

#include <map>

#include "catalog/architecture.hpp"
#include "results/sqlite.hpp"
#include "results/timeline.hpp"
#include "support/json.hpp"

namespace countercheck {

namespace {

bool has_agents(const std::string& path) {
  return SqlRows(path, "sqlite_master WHERE name = 'rocpd_info_agent'").next();
}

std::optional<Gpu> read_gpu(const std::string& path, const std::string& id, std::string_view guid) {
  if (!has_agents(path)) return std::nullopt;
  SqlRows agents(path, "rocpd_info_agent");
  const int own_guid = agents.find_column("guid");
  while (agents.next()) {
    if (agents.text(agents.column("id")) != id ||
        (own_guid >= 0 && !guid.empty() && agents.text(own_guid) != guid)) {
      continue;
    }
    const auto json = Json::parse(agents.text(agents.column("extdata")), nullptr, false);
    if (!json.contains("simd_count")) return std::nullopt;
    Properties properties;
    for (const auto& [key, value] : json.items()) {
      if (value.is_number_unsigned()) properties.emplace(key, value.get<std::uint64_t>());
    }
    return make_gpu("agent " + id, normal_architecture(agents.text(agents.column("name"))),
                    std::move(properties));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Timeline> read_database(const std::string& path, KernelNames& kernels,
                                    const Progress& progress) {
  SqlRows rows(path, "counters_collection");
  const int counter = rows.column("counter_name");
  const int value = rows.column("value");
  const int dispatch = rows.column("dispatch_id");
  const int kernel = rows.column("kernel_name");
  const int agent_id = rows.column("agent_id");
  const int logical = rows.find_column("agent_log_index");
  const int pid = rows.find_column("pid");
  const int guid = rows.find_column("guid");
  const int grid = rows.find_column("grid_size");
  const int workgroup = rows.find_column("workgroup_size");
  const int start = rows.find_column("start");
  const int end = rows.find_column("end");

  TimelineBuilder builder(path, kernels, progress);
  std::map<std::pair<std::string, std::string>, std::optional<Gpu> > gpus;
  while (rows.next()) {
    const std::string process = fmt::format("{} {}", rows.text(pid), rows.text(guid));
    const std::string agent = fmt::format("Agent {}", rows.text(logical >= 0 ? logical : agent_id));
    if (const auto [gpu, is_new] = gpus.try_emplace({process, agent}); is_new) {
      gpu->second = read_gpu(path, std::string(rows.text(agent_id)), rows.text(guid));
    }
    const bool timed = rows.whole(start) > 0 && rows.whole(end) >= rows.whole(start);
    const Sample sample{process,
                        agent,
                        rows.text(kernel),
                        rows.text(counter),
                        rows.whole(dispatch),
                        timed ? rows.whole(start) : 0,
                        timed ? rows.whole(end) : 0,
                        rows.number(value),
                        rows.whole(grid),
                        rows.whole(workgroup)};
    if (const char* problem = builder.add(sample)) rows.fail(problem);
  }
  std::vector<Timeline> timelines = builder.finish();
  for (Timeline& timeline : timelines) timeline.gpu = gpus.at({timeline.process, timeline.agent});
  return timelines;
}

}  // namespace countercheck
