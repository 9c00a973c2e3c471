#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace countercheck {

/// The driver's topology properties, by their names there: simd_count, num_xcc, …
using Properties = std::map<std::string, std::uint64_t, std::less<>>;

/// Reads a field of data/, such as "simd_count=1216 num_xcc=8".
Properties parse_properties(std::string_view text);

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
  /// Nothing for "some GPU of this architecture", which is then its name too.
  std::optional<Topology> topology;
  Properties properties;
  std::string power_level{};  ///< As sysfs shows it, such as "auto". Empty if it is not known.
};

bool has_several_xccs(const Gpu& gpu);

std::optional<std::uint64_t> find_property(const Gpu& gpu, std::string_view name);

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

/// From the name of each partition mode, in the row's order, to the XCCs of one agent.
std::vector<std::pair<std::string_view, std::uint64_t>> partition_modes(const KnownGpu& known);

/// A device by its name in any spelling: "MI300X", "Radeon RX 7900 XTX". Null if unknown.
const KnownGpu* find_known_gpu(std::string_view name);

/// A known device, optionally with a partition mode: "MI300X:CPX". Throws Error.
Gpu require_known_gpu(std::string_view name);

/// The architecture's known GPUs, unpartitioned, or else one without a topology.
std::vector<Gpu> gpus_of(std::string_view architecture);

/// The first of those, for values from an unknown GPU: an architecture does not fix the constants.
Gpu gpu_without_constants(std::string_view architecture);

}  // namespace countercheck
