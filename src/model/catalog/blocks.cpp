#include "model/catalog/blocks.hpp"

#include <algorithm>
#include <set>

#include "model/catalog/architecture.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/catalog/data_fields.hpp"
#include "model/catalog/table.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr InstanceRule instance_rule(Text field) {
  if (field == "?") return InstanceRule::NotKnown;
  return field == "cu" ? InstanceRule::OnePerCuAndOneMore : InstanceRule::Fixed;
}

constexpr Block blocks_row(Text releases, Text architectures, Text name, Text slots, Text slots_of,
                           Text max_event, Text event_bits, Text accumulates, Text instances,
                           Text spread, Text quirk, Text evidence) {
  return {range_field(releases),
          architectures,
          name,
          number_field(slots),
          slots_of == "-" ? name : slots_of,
          number_field(max_event),
          event_bits == "?" ? std::nullopt : std::optional(number_field(event_bits)),
          choice_field<bool>(accumulates, "no yes"),
          instance_rule(instances),
          instances == "cu" ? 0 : number_field(instances),
          contains(spread, "AID"),
          contains(spread, "SHADER_ENGINE"),
          contains(spread, "SHADER_ARRAY"),
          contains(spread, "WGP"),
          contains(spread, "WGP=") ? number_field(spread.substr(spread.find('=') + 1)) : 0,
          choice_field<RecordQuirk>(quirk, "- one-per-wgp one-for-all-wgps"),
          choice_field<Evidence>(evidence, "measured model-transcribed")};
}

constexpr Block blocks[] = {
#include "blocks.inc"
};

constexpr std::uint32_t max_cu_instances = 16;
constexpr std::uint32_t xccs_per_aid = 4;

std::uint32_t divide_up(std::uint32_t a, std::uint32_t b) { return (a + b - 1) / b; }

// For shapes that are not sized: any figures do that give each dimension several values.
Topology typical_topology(std::string_view architecture) {
  constexpr std::uint32_t engines_per_xcc = 4;
  constexpr std::uint32_t cus_per_array = 10;
  const ArchitectureGroup& group = group_of(architecture);
  const std::uint32_t engines = engines_per_xcc * group.xccs;
  return {group.xccs, engines, group.arrays_per_engine,
          engines * group.arrays_per_engine * cus_per_array};
}

}  // namespace

Hardware hardware_of(std::string_view architecture, const Release& release) {
  Hardware hardware;
  hardware.engines_per_xcc = has(release, Behaviour::EnginesPerXcc);
  hardware.sizes_in_doubt = covers(group_of(architecture).sizes_in_doubt, release.version);
  for (const Block& block : blocks) {
    if (covers(block.releases, release.version) && has_word(block.architectures, architecture)) {
      hardware.blocks.push_back(&block);
    }
  }
  return hardware;
}

const Block* find_block(const Hardware& hardware, std::string_view name) {
  for (const Block* block : hardware.blocks) {
    if (block->name == name) return block;
  }
  return nullptr;
}

// As aqlprofile, src/core/counter_dimensions.hpp: EventAttribDimension.
std::optional<Shape> shape_of(const Block& block, const Hardware& hardware, const Gpu& gpu) {
  if (block.instance_rule == InstanceRule::NotKnown) return std::nullopt;
  const Topology topology = gpu.topology ? *gpu.topology : typical_topology(gpu.architecture);
  const std::uint32_t arrays = topology.engines * topology.arrays_per_engine;
  const std::uint32_t wgps =
      block.fixed_wgps > 0 ? block.fixed_wgps : divide_up(topology.compute_units / 2, arrays);
  Shape shape;
  shape.sized = gpu.topology.has_value();
  const std::uint32_t dies = block.per_aid ? divide_up(topology.xccs, xccs_per_aid) : topology.xccs;
  if (dies > 1) shape[block.per_aid ? Dimension::Aid : Dimension::Xcc] = dies;
  shape[Dimension::Instance] =
      block.instance_rule == InstanceRule::OnePerCuAndOneMore
          ? std::min(max_cu_instances, divide_up(topology.compute_units, arrays) + 1)
          : block.instances;
  if (block.per_engine) {
    shape[Dimension::ShaderEngine] =
        topology.engines / (hardware.engines_per_xcc ? topology.xccs : 1);
  }
  if (block.per_array) {
    shape[Dimension::ShaderArray] = topology.arrays_per_engine;
  }
  if (block.per_wgp) shape[Dimension::Wgp] = wgps;
  shape.records = product_of_sizes(shape);
  // Before ROCm 7.0 all of a GPU's engines were listed under each XCC, but each had one record.
  if (!hardware.engines_per_xcc && shape[Dimension::ShaderEngine] > 0) {
    shape.records /= topology.xccs;
  }
  if (block.quirk == RecordQuirk::OnePerWgp) shape.records *= wgps;
  if (block.quirk == RecordQuirk::OneForAllWgps) shape.records /= wgps;
  return shape;
}

bool size_depends_on_release(std::string_view block, const Gpu& gpu) {
  std::set<std::uint64_t> sizes;
  for (const KnownRelease& known : known_releases()) {
    const Release release{{}, known.version, known.table, known.table};
    if (!Table(release).has_architecture(gpu.architecture)) continue;
    const Hardware hardware = hardware_of(gpu.architecture, release);
    const Block* found = find_block(hardware, block);
    const auto shape = found != nullptr ? shape_of(*found, hardware, gpu) : std::nullopt;
    if (shape) sizes.insert(shape->records);
  }
  return sizes.size() > 1;
}

}  // namespace countercheck
