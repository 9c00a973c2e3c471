#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/shape.hpp"

namespace countercheck {

/// The driver's topology properties, by their names there: simd_count, num_xcc, …
using Properties = std::map<std::string, std::uint64_t, std::less<>>;

/// What fixes the sizes of a GPU's dimensions.
struct Topology {
  std::uint32_t xccs = 1;
  std::uint32_t engines = 1;  ///< Over all XCCs.
  std::uint32_t arrays_per_engine = 1;
  std::uint32_t compute_units = 1;
};

/// One agent: a whole GPU, or one partition of it.
struct Gpu {
  std::string name;
  std::string architecture;
  Topology topology;
  Properties properties;
  /// Made up for an architecture with no known GPU. It tells which dimensions exist, not their
  /// sizes.
  bool stand_in = false;
  /// By counter name: the shapes of values that a user supplies, in place of their blocks'.
  std::map<std::string, Shape, std::less<>> given_shapes{};
};

/// Works out the topology, and the architecture if it is empty. Throws Error if the properties
/// lack what that needs.
Gpu make_gpu(std::string name, std::string architecture, Properties properties);

/// A row of data/gpus.tsv.
struct KnownGpu {
  std::string_view name;
  std::string_view alias;
  std::string_view architecture;
  std::string_view partitions;  ///< Such as "SPX=8 CPX=1": the XCCs of one agent in each mode.
  std::string_view properties;  ///< Such as "simd_count=1216 num_xcc=8".
  std::string_view evidence;
};

std::vector<KnownGpu> known_gpus();

/// A device by its name in any spelling: "MI300X", "Radeon RX 7900 XTX". Null if unknown.
const KnownGpu* find_known_gpu(std::string_view name);

/// A known device, optionally with a partition mode: "MI300X:CPX". Throws Error.
Gpu require_known_gpu(std::string_view name);

/// The architecture's known GPUs, unpartitioned, or else one stand-in.
std::vector<Gpu> gpus_of(std::string_view architecture);

}  // namespace countercheck
