#include "model/catalog/gpu.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr KnownGpu gpus_row(Text name, Text alias, Text architecture, Text partitions,
                            Text properties, Text evidence) {
  return {name,         alias == "-" ? "" : alias,
          architecture, partitions == "-" ? "" : partitions,
          properties,   evidence};
}

constexpr KnownGpu gpus[] = {
#include "gpus.inc"
};

std::vector<std::pair<Text, std::uint64_t>> parse_pairs(Text text) {
  std::vector<std::pair<Text, std::uint64_t>> pairs;
  for (const auto pair : split(text)) {
    const auto sign = pair.find('=');
    pairs.emplace_back(pair.substr(0, sign), parse_decimal(pair.substr(sign + 1)).value_or(0));
  }
  return pairs;
}

// "AMD Radeon(TM) RX 7900 XTX" and "rx7900xtx" are one name.
std::string name_key(std::string_view name) {
  std::string lower = lower_case(name);
  for (auto open = lower.find('('); open != std::string::npos; open = lower.find('(', open)) {
    lower.replace(open, std::min(lower.find(')', open), lower.size()) - open + 1, " ");
  }
  // Without a number, "Graphics" tells a processor's built-in GPU from the card of that name.
  const bool has_number = std::any_of(lower.begin(), lower.end(), is_digit);
  std::string key;
  for (const auto word : split(lower, " -_")) {
    if (word == "graphics" && has_number) continue;
    if (!is_one_of(word, {"amd", "instinct", "radeon", "ai", "pro"})) key += word;
  }
  return starts_with(key, "rx") ? key.substr(2) : key;
}

// The number names the chip, and M or S after it a laptop's GPU, which is often another chip. So
// only names that agree in both are sure to be of one architecture.
std::string chip_of(std::string_view name) {
  const std::string key = name_key(name);
  const auto first = std::find_if(key.begin(), key.end(), is_digit);
  const auto last = std::find_if(key.rbegin(), key.rend(), is_digit).base();
  if (first == key.end()) return {};
  const bool is_mobile = last != key.end() && (*last == 'm' || *last == 's');
  return {first, is_mobile ? last + 1 : last};
}

Gpu whole(const KnownGpu& known) {
  return make_gpu(std::string(known.name), std::string(known.architecture),
                  parse_properties(known.properties));
}

[[noreturn]] void fail_on_name(std::string_view name) {
  if (looks_like_architecture(normal_architecture(name))) {
    throw Error(fmt::format("{} is an architecture, not a GPU: pass it with --arch", quote(name)));
  }
  std::vector<std::string_view> names;
  for (const KnownGpu& known : gpus) {
    if (chip_of(known.name) == chip_of(name)) names.push_back(known.name);
  }
  std::string_view suggestion = nearest(name, names);
  for (const auto known : names) {
    const bool is_its_start =
        !chip_of(name).empty() && starts_with(name_key(known), name_key(name));
    if (suggestion.empty() && is_its_start) suggestion = known;
  }
  throw Error(
      fmt::format("unknown GPU {}: {}\nfor any other, pass its --arch, or '--gpu local' on a "
                  "machine that has it, or the path "
                  "of an agent_info.csv that rocprofv3 wrote there",
                  quote(name),
                  suggestion.empty() ? "'countercheck list --gpus' names the known ones"
                                     : did_you_mean(suggestion)));
}

}  // namespace

Properties parse_properties(std::string_view text) {
  const auto pairs = parse_pairs(text);
  return Properties(pairs.begin(), pairs.end());
}

std::optional<std::uint64_t> find_property(const Gpu& gpu, std::string_view name) {
  const auto found = gpu.properties.find(name);
  if (found == gpu.properties.end()) return std::nullopt;
  return found->second;
}

Gpu make_gpu(std::string name, std::string architecture, Properties properties) {
  const auto value = [&](std::string_view key, std::uint64_t most) {
    const auto found = properties.find(key);
    if (found == properties.end() || found->second == 0 || found->second > most) {
      throw Error(fmt::format("{} has no usable {}; name the GPU or its architecture instead",
                              truncated(name), key));
    }
    return static_cast<std::uint32_t>(found->second);
  };
  if (architecture.empty()) {
    const std::uint32_t version = value("gfx_target_version", 999'999);
    architecture = fmt::format("gfx{}{}{:x}", version / 10000, version / 100 % 100, version % 100);
  }
  // Older drivers do not report it.
  if (std::uint64_t& xccs = properties["num_xcc"]; xccs == 0) xccs = 1;
  Topology topology;
  topology.xccs = value("num_xcc", 64);
  topology.arrays_per_engine = value("simd_arrays_per_engine", 16);
  topology.engines = value("array_count", 1024) / topology.arrays_per_engine;
  topology.compute_units = value("simd_count", 65536) / value("simd_per_cu", 64);
  if (topology.engines == 0 || topology.engines % topology.xccs != 0 ||
      topology.compute_units < 2) {
    throw Error(fmt::format("the properties of {} do not fit together", truncated(name)));
  }
  return {std::move(name), std::move(architecture), topology, std::move(properties)};
}

bool has_several_xccs(const Gpu& gpu) {
  return (gpu.topology ? gpu.topology->xccs : group_of(gpu.architecture).xccs) > 1;
}

std::vector<std::pair<Text, std::uint64_t>> partition_modes(const KnownGpu& known) {
  return parse_pairs(known.partitions);
}

std::vector<KnownGpu> known_gpus() { return {std::begin(gpus), std::end(gpus)}; }

const KnownGpu* find_known_gpu(std::string_view name) {
  const std::string key = name_key(name);
  for (const KnownGpu& known : gpus) {
    if (name_key(known.name) == key || (!key.empty() && name_key(known.alias) == key)) {
      return &known;
    }
  }
  return nullptr;
}

Gpu require_known_gpu(std::string_view name) {
  const auto colon = name.find(':');
  const KnownGpu* known = find_known_gpu(name.substr(0, colon));
  if (known == nullptr) fail_on_name(name.substr(0, colon));
  Gpu gpu = whole(*known);
  if (colon == std::string_view::npos) return gpu;

  std::vector<std::string> modes;
  for (const auto& [mode, xccs] : partition_modes(*known)) {
    modes.emplace_back(mode);
    if (lower_case(mode) != lower_case(name.substr(colon + 1))) continue;
    for (const char* share : {"simd_count", "array_count", "num_xcc"}) {
      gpu.properties[share] = gpu.properties[share] * xccs / gpu.topology->xccs;
    }
    return make_gpu(gpu.name + ":" + modes.back(), gpu.architecture, gpu.properties);
  }
  std::sort(modes.begin(), modes.end());
  throw Error(fmt::format("{} has no partition mode {}{}", known->name,
                          quote(name.substr(colon + 1)),
                          modes.empty() ? "" : ": it has " + in_prose(modes)));
}

std::vector<Gpu> gpus_of(std::string_view architecture) {
  std::vector<Gpu> found;
  for (const KnownGpu& known : gpus) {
    if (known.architecture == architecture) found.push_back(whole(known));
  }
  const std::string name(architecture);
  if (found.empty()) found.push_back({name, name, std::nullopt, {}});
  return found;
}

Gpu gpu_without_constants(std::string_view architecture) {
  Gpu gpu = gpus_of(architecture).front();
  gpu.properties.clear();
  return gpu;
}

}  // namespace countercheck
