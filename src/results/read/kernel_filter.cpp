#include "results/read/kernel_filter.hpp"

namespace countercheck {

void KernelFilter::apply(Timeline& timeline, const KernelNames& kernels) {
  while (matches_.size() < kernels.size()) {
    const std::string& name = kernels[static_cast<std::uint32_t>(matches_.size())];
    matches_.push_back(pattern_(name));
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < timeline.dispatches.size(); ++i) {
    if (matches_[timeline.dispatches[i].kernel]) kept.push_back(i);
  }
  keep_dispatches(timeline, kept);
}

}  // namespace countercheck
