#include "model/catalog/agents.hpp"

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

Properties read_node(const std::string& path) {
  std::string text;
  try {
    text = read_file(path);
  } catch (const Error&) {
    return {};  // The GPU is outside this job's cgroup; the profiler passes over it too.
  }
  Properties properties;
  for (const auto line : split(text, "\r\n")) {
    const auto words = split(line);
    const auto value = words.size() == 2 ? parse_decimal(words[1]) : std::nullopt;
    if (value) properties.emplace(words[0], *value);
  }
  return properties;
}

// The topology and the GPUs' devices lie side by side under /sys/class. We only ever read the
// level.
std::string read_power_level(std::string_view topology, const Properties& properties) {
  const auto minor = properties.find("drm_render_minor");
  const auto classes_end = topology.rfind("kfd/kfd/topology");
  if (minor == properties.end() || classes_end == std::string_view::npos) return {};
  try {
    return std::string(trim(
        read_regular_file(fmt::format("{}drm/renderD{}/device/power_dpm_force_performance_level",
                                      topology.substr(0, classes_end), minor->second))));
  } catch (const Error&) {
    return {};  // As in a container. The finding then stays a note.
  }
}

bool is_positive(const Properties& properties, std::string_view key) {
  const auto found = properties.find(key);
  return found != properties.end() && found->second > 0;
}

}  // namespace

std::vector<Gpu> read_topology(const std::string& folder) {
  const std::string nodes = is_folder(folder + "/nodes") ? folder + "/nodes" : folder;
  std::vector<Gpu> gpus;
  for (int node = 0; is_folder(fmt::format("{}/{}", nodes, node)); ++node) {
    Properties properties = read_node(fmt::format("{}/{}/properties", nodes, node));
    if (is_positive(properties, "cpu_cores_count") || !is_positive(properties, "simd_count")) {
      continue;
    }
    gpus.push_back(make_gpu(fmt::format("GPU {}", gpus.size()), {}, std::move(properties)));
    gpus.back().power_level = read_power_level(folder, gpus.back().properties);
  }
  if (gpus.empty()) {
    throw Error(
        fmt::format("there is no AMD GPU in '{}': name one, as in '--gpu MI300X', or its "
                    "architecture with --arch",
                    printable(folder)));
  }
  return gpus;
}

std::vector<Gpu> read_agent_info(const std::string& path, ByteSource bytes) {
  CsvReader csv(path, std::move(bytes), {"Agent_Type"});
  const std::size_t type = csv.column("Agent_Type");
  const std::size_t name = csv.column("Name");
  std::vector<Gpu> gpus;
  while (csv.next()) {
    if (lower_case(csv[type]) != "gpu") continue;
    Properties properties;
    for (std::size_t i = 0; i < csv.columns().size(); ++i) {
      if (const auto value = parse_whole_number(csv[i])) {
        properties.emplace(csv.columns()[i], *value);
      }
    }
    try {
      gpus.push_back(make_gpu(fmt::format("GPU {}", gpus.size()), normal_architecture(csv[name]),
                              std::move(properties)));
    } catch (const Error& error) {
      csv.fail(error.what());
    }
  }
  if (gpus.empty()) throw Error(fmt::format("'{}' lists no GPU", printable(path)));
  return gpus;
}

// A folder of results may well be called MI300X, so a device's name comes first.
bool names_gpu_by_path(const std::string& name, const std::string& path) {
  if (name.empty() || lower_case(name) == "local" ||
      find_known_gpu(name.substr(0, name.find(':')))) {
    return false;
  }
  return is_folder(path) || is_file(path) || contains(name, "/") || ends_with(name, ".csv");
}

GpuChoice choose_gpus(const std::string& name) {
  if (lower_case(name) == "local") return {read_topology(local_topology), true};
  if (!names_gpu_by_path(name, name)) return {{require_known_gpu(name)}, false};
  return {is_folder(name) ? read_topology(name) : read_agent_info(name, plain_bytes(name)), true};
}

}  // namespace countercheck
