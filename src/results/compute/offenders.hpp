#pragma once

#include <string>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {
/// The dispatches that have one fault.
struct Offenders {
  std::size_t count = 0;
  std::size_t example = 0;
};

inline std::string describe(const Offenders& offenders, const Timeline& timeline,
                            const KernelNames& kernels) {
  const Dispatch& dispatch = timeline.dispatches[offenders.example];
  return fmt::format(
      "in dispatch {} of {}{}", dispatch.id, quote(kernels[dispatch.kernel]),
      offenders.count > 1 ? fmt::format(", and in {} more", offenders.count - 1) : "");
}

}  // namespace countercheck
