#pragma once

#include <string>

#include "model/catalog/gpu.hpp"

namespace countercheck {

/// What rocprofiler-compute says of the machine.
struct SystemInfo {
  Gpu gpu;
  std::string release;
};

/// From its sysinfo.csv. Throws Error.
SystemInfo read_system_info(const std::string& path);

}  // namespace countercheck
