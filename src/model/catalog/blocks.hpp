#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/catalog/gpu.hpp"
#include "model/catalog/release.hpp"
#include "model/catalog/shape.hpp"

namespace countercheck {

/// How far a row can be trusted. No error rests on a transcribed figure alone.
enum class Evidence : std::uint8_t { Measured, Transcribed };

/// How many records a block gives, where that is not one for each coordinate.
enum class RecordQuirk : std::uint8_t { None, OnePerWgp, OneForAllWgps };

/// What gives the size of a block's DIMENSION_INSTANCE.
enum class InstanceRule : std::uint8_t { Fixed, OnePerCuAndOneMore, NotKnown };

/// A hardware block that counts events: a row of data/blocks.tsv.
struct Block {
  ReleaseRange releases;
  std::string_view architectures;
  std::string_view name;
  std::uint32_t slots;        ///< Events that it can count in one pass.
  std::string_view slots_of;  ///< The block whose registers it uses: mostly itself.
  std::uint32_t max_event;
  std::optional<std::uint32_t> event_bits;
  bool accumulates;
  InstanceRule instance_rule;
  std::uint32_t instances;  ///< For a fixed number; 0 if it lacks the dimension.
  bool per_aid;             ///< It lies on the I/O dies, and so has no DIMENSION_XCC.
  bool per_engine;
  bool per_array;
  bool per_wgp;
  std::uint32_t fixed_wgps;  ///< 0 where the GPU's compute units decide.
  RecordQuirk quirk;
  Evidence evidence;
};

/// The blocks of one architecture in one release. There are none for a family or an unknown name.
struct Hardware {
  std::vector<const Block*> blocks;
  bool engines_per_xcc = true;
  bool sizes_in_doubt = false;
};

Hardware hardware_of(std::string_view architecture, const Release& release);
const Block* find_block(const Hardware& hardware, std::string_view name);

/// The shape of the block's counters; nothing where that is not established.
std::optional<Shape> shape_of(const Block& block, const Hardware& hardware, const Gpu& gpu);

/// Whether the block's counters have other numbers of records on this GPU in some releases.
bool size_depends_on_release(std::string_view block, const Gpu& gpu);

}  // namespace countercheck
