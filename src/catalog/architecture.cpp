#include "catalog/architecture.hpp"

#include <algorithm>

#include "catalog/gpu.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck {

std::string normal_architecture(std::string_view name) {
  return lower_case(trim(name.substr(0, name.find(':'))));
}

bool is_family(std::string_view architecture) {
  return has_word("gfx9 gfx10 gfx11 gfx12", architecture);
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
    std::vector<std::string_view> devices;
    for (const std::string& architecture : known) {
      if (!is_family(architecture) || architecture == normal) devices.emplace_back(architecture);
    }
    // Of equally near names, one with the same characters in another order is the likeliest.
    std::stable_partition(devices.begin(), devices.end(), [&](std::string_view device) {
      return std::is_permutation(device.begin(), device.end(), normal.begin(), normal.end());
    });
    const auto near = nearest(normal, devices);
    if (near.empty()) return {};
    suggestion.emplace_back(near);
  }
  return suggestion;
}

}  // namespace countercheck
