#include "catalog/blocks.hpp"

#include <algorithm>

#include "catalog/data_fields.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr Block row(Text generations, Text architectures, Text name, Text slots, Text slots_of,
                    Text max_event, Text event_bits, Text accumulates, Text instances, Text spread,
                    Text quirk, Text evidence) {
  return {generations,
          architectures,
          name,
          number_field(slots),
          slots_of == "-" ? name : slots_of,
          number_field(max_event),
          event_bits == "?" ? std::nullopt : std::optional(number_field(event_bits)),
          choice_field<bool>(accumulates, "no yes"),
          instances,
          spread,
          choice_field<RecordQuirk>(quirk, "- one-per-wgp one-for-all-wgps"),
          choice_field<Evidence>(evidence, "measured sizes-model-transcribed model-transcribed")};
}

constexpr Block blocks[] = {
#include "blocks.inc"
};

constexpr std::uint32_t max_cu_instances = 16;

std::uint32_t divide_up(std::uint32_t a, std::uint32_t b) { return (a + b - 1) / b; }

}  // namespace

Hardware hardware_of(std::string_view architecture, const Release& release) {
  Hardware hardware;
  hardware.engines_per_xcc = release.rules->engines_per_xcc;
  for (const Block& block : blocks) {
    if (has_word(block.architectures, architecture) &&
        has_word(block.generations, release.rules->blocks)) {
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

std::optional<Shape> shape_of(const Block& block, const Hardware& hardware, const Gpu& gpu) {
  if (block.instances == "?") return std::nullopt;
  const Topology& topology = gpu.topology;
  const std::uint32_t arrays = topology.engines * topology.arrays_per_engine;
  const std::uint32_t wgps = divide_up(topology.compute_units / 2, arrays);
  Shape shape;
  if (topology.xccs > 1) shape[Dimension::Xcc] = topology.xccs;
  shape[Dimension::Instance] =
      block.instances == "cu"
          ? std::min(max_cu_instances, divide_up(topology.compute_units, arrays) + 1)
          : number_field(block.instances);
  if (contains(block.spread, "SHADER_ENGINE")) {
    shape[Dimension::ShaderEngine] =
        topology.engines / (hardware.engines_per_xcc ? topology.xccs : 1);
  }
  if (contains(block.spread, "SHADER_ARRAY")) {
    shape[Dimension::ShaderArray] = topology.arrays_per_engine;
  }
  if (contains(block.spread, "WGP")) shape[Dimension::Wgp] = wgps;
  shape.records = product_of_sizes(shape);
  // Before ROCm 7.0 all of a GPU's engines were listed under each XCC, but each had one record.
  if (!hardware.engines_per_xcc && shape[Dimension::ShaderEngine] > 0)
    shape.records /= topology.xccs;
  if (block.quirk == RecordQuirk::OnePerWgp) shape.records *= wgps;
  if (block.quirk == RecordQuirk::OneForAllWgps) shape.records /= wgps;
  return shape;
}

}  // namespace countercheck
