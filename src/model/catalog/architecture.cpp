#include "model/catalog/architecture.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"
#include "model/catalog/gpu.hpp"

namespace countercheck {

namespace {

using Text = std::string_view;

constexpr ArchitectureGroup architectures_row(Text prefix, Text kind, Text xccs,
                                              Text arrays_per_engine, Text sizes_in_doubt) {
  return {prefix, choice_field<NameKind>(kind, "- family no-counters"), number_field(xccs),
          number_field(arrays_per_engine), range_field(sizes_in_doubt)};
}

constexpr ArchitectureGroup groups[] = {
#include "architectures.inc"
};

NameKind kind_of(std::string_view architecture) {
  const ArchitectureGroup& group = group_of(architecture);
  return group.prefix == architecture ? group.kind : NameKind::Plain;
}

// gfx9 and gfx942 are of generation 9; gfx10 and gfx1030 of generation 10.
std::size_t generation_digits(std::string_view name) { return starts_with(name, "gfx1") ? 2 : 1; }

}  // namespace

const ArchitectureGroup& group_of(std::string_view architecture) {
  const ArchitectureGroup* best = std::begin(groups);
  for (const ArchitectureGroup& group : groups) {
    if (starts_with(architecture, group.prefix) && group.prefix.size() > best->prefix.size()) {
      best = &group;
    }
  }
  return *best;
}

std::string normal_architecture(std::string_view name) {
  constexpr std::string_view strict = "-strict";  // The runtime's name for first silicon.
  std::string normal = lower_case(trim(name.substr(0, name.find(':'))));
  if (ends_with(normal, strict)) normal.resize(normal.size() - strict.size());
  return normal;
}

bool is_family(std::string_view architecture) { return kind_of(architecture) == NameKind::Family; }

bool is_without_counters(std::string_view architecture) {
  return kind_of(architecture) == NameKind::WithoutCounters;
}

bool looks_like_architecture(std::string_view name) {
  return starts_with(name, "gfx") && (name.size() == 6 || name.size() == 7) &&
         std::all_of(name.begin() + 3, name.end() - 1, is_digit) &&
         contains("0123456789abcdef", name.substr(name.size() - 1));
}

std::vector<std::string> suggest_architectures(std::string_view name,
                                               const std::vector<std::string>& known) {
  std::vector<std::string> suggestion;
  for (const auto piece : split(name, "/,; ")) {
    const KnownGpu* gpu = find_known_gpu(piece);
    std::string normal = normal_architecture(gpu != nullptr ? gpu->architecture : piece);
    if (!normal.empty() && is_digit(normal[0])) normal.insert(0, "gfx");
    if (is_without_counters(normal)) return {};
    std::vector<std::string_view> devices;
    for (const std::string& architecture : known) {
      if (!is_family(architecture) || architecture == normal) devices.emplace_back(architecture);
    }
    // Of equally near names, one with the same characters in another order is the likeliest, and
    // then one that differs only in its last character.
    std::stable_partition(devices.begin(), devices.end(), [&](std::string_view device) {
      return starts_with(normal, device.substr(0, device.size() - 1)) &&
             normal.size() == device.size();
    });
    std::stable_partition(devices.begin(), devices.end(), [&](std::string_view device) {
      return std::is_permutation(device.begin(), device.end(), normal.begin(), normal.end());
    });
    const auto near = nearest(normal, devices);
    if (near.empty()) return {};
    suggestion.emplace_back(near);
  }
  return suggestion;
}

bool are_siblings(std::string_view a, std::string_view b) {
  // gfx900, gfx906, gfx908 and gfx90a are four generations.
  return a.size() == b.size() && starts_with(a, b.substr(0, b.size() - 1)) &&
         !starts_with(a, "gfx90");
}

bool are_of_one_line(std::string_view a, std::string_view b) {
  return generation_digits(a) == generation_digits(b);
}

bool architecture_precedes(std::string_view a, std::string_view b) {
  return std::pair(generation_digits(a), a) < std::pair(generation_digits(b), b);
}

void sort_architectures(std::vector<std::string>& names) {
  std::sort(names.begin(), names.end(), architecture_precedes);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace countercheck
