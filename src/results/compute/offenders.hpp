#pragma once

#include <set>
#include <string>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/compute/doubts.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {
/// The dispatches that have one fault.
struct Offenders {
  std::size_t count = 0;
  std::size_t example = 0;
  std::set<std::uint32_t> kernels{};
};

/// The dispatches whose value is over their limit. The example has the highest value.
template <typename Value, typename Limit>
Offenders over_limit(const Timeline& timeline, Value value_at, Limit limit_at) {
  Offenders found;
  double highest = 0;
  for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
    const double value = value_at(i);
    if (!(value > limit_at(i))) continue;
    ++found.count;
    found.kernels.insert(timeline.dispatches[i].kernel);
    if (value > highest) std::tie(highest, found.example) = std::pair(value, i);
  }
  return found;
}

/// Adds the finding "'COUNTER' CLAIM in dispatch 3 of 'KERNEL', and in 2 more".
inline Diagnostic& add_on_offenders(Doubts& findings, const std::string& counter,
                                    std::string_view claim, const Offenders& offenders,
                                    const Timeline& timeline, const KernelNames& kernels) {
  const Dispatch& dispatch = timeline.dispatches[offenders.example];
  Diagnostic& finding = add_doubt(
      findings,
      fmt::format("{} {} in dispatch {} of {}{}", quote(counter), claim, dispatch.id,
                  quote(kernels[dispatch.kernel]),
                  offenders.count > 1 ? fmt::format(", and in {} more", offenders.count - 1) : ""),
      {counter}, offenders.kernels);
  finding.counter = counter;
  findings.back().general =
      fmt::format("{} {} in a dispatch of this kernel", quote(counter), claim);
  return finding;
}

}  // namespace countercheck
