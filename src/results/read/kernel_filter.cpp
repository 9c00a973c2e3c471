#include "results/read/kernel_filter.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

KernelFilter::KernelFilter(const std::string& pattern) {
  const int code = ::regcomp(&regex_, pattern.c_str(), REG_EXTENDED | REG_NOSUB);
  if (code == 0) return;
  char reason[128];
  ::regerror(code, &regex_, reason, sizeof reason);
  throw Error(fmt::format("--kernel {} is no regular expression: {}", quote(pattern), reason));
}

void KernelFilter::apply(Timeline& timeline, const KernelNames& kernels) {
  while (matches_.size() < kernels.size()) {
    const std::string& name = kernels[static_cast<std::uint32_t>(matches_.size())];
    matches_.push_back(::regexec(&regex_, name.c_str(), 0, nullptr, 0) == 0);
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < timeline.dispatches.size(); ++i) {
    if (matches_[timeline.dispatches[i].kernel]) kept.push_back(i);
  }
  keep_dispatches(timeline, kept);
}

}  // namespace countercheck
