#include "jobs/rules/metrics_path.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/catalog/installation.hpp"

namespace countercheck {
namespace {

constexpr const char* old_table_name = "counter_defs.yaml";

// What is wrong with the path, and what to do.
std::pair<std::string, std::string> fault_of_path(const std::string& path) {
  if (path.empty()) return {"is set, but empty", "unset it"};
  if (contains(path, ":") && !is_folder(path)) return {"is a list", "name one folder"};
  if (!is_folder(path)) {
    return {"is no folder", fmt::format("name the folder that holds {}", old_table_name)};
  }
  const std::string table = table_in(path);
  if (table.empty()) return {"names a folder without a table", "unset it, or put the table there"};
  if (file_name(table) != old_table_name) {
    return {"leads only to a " + file_name(table),
            fmt::format("name a folder in which the table is called {}", old_table_name)};
  }
  return {"is a ROCm root", "set it to " + printable(parent_folder(table))};
}

}  // namespace

// counters/metrics.cpp: findViaEnvironment.
Diagnostics check_metrics_path(const Target& target) {
  if (!target.metrics_path || !has(target.release, Behaviour::MetricsPathIsOneFolder)) return {};
  const std::string& path = *target.metrics_path;
  const std::string wanted = path + "/" + old_table_name;
  if (is_file(wanted)) return {};
  const auto [fault, help] = fault_of_path(path);
  return {
      make_diagnostic(Rule::UnusableMetricsPath, make_span(0, path.size()),
                      fmt::format("ROCPROFILER_METRICS_PATH {}: {} looks only for '{}', and aborts",
                                  fault, describe_release(target.release.name), printable(wanted)),
                      help)};
}

}  // namespace countercheck
