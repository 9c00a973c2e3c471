#pragma once

#include <string>
#include <vector>

#include "base/byte_source.hpp"
#include "model/catalog/gpu.hpp"

// Finding a machine's GPUs without a GPU call. Each function throws Error if it finds none.

namespace countercheck {

inline constexpr const char* local_topology = "/sys/class/kfd/kfd/topology";

/// The GPUs under a folder like `local_topology`, in the profiler's order.
std::vector<Gpu> read_topology(const std::string& folder);

/// The GPUs of one of rocprofv3's agent_info.csv files.
std::vector<Gpu> read_agent_info(const std::string& path, ByteSource bytes);

/// Whether a value of --gpu is a path, if it would be found at `path`.
bool names_gpu_by_path(const std::string& name, const std::string& path);

/// What --gpu names: a known device, "local", an agent_info.csv or a copy of a topology folder.
struct GpuChoice {
  std::vector<Gpu> gpus;
  bool whole_machine = false;  ///< These are all of a machine's GPUs, so their number is known.
};
GpuChoice choose_gpus(const std::string& name);

}  // namespace countercheck
