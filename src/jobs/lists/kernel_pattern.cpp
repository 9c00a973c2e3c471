#include "jobs/lists/kernel_pattern.hpp"

#include <regex>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

constexpr std::size_t longest_kernel_pattern = 4096;  // The parser recurses.

bool is_kernel_pattern(const std::string& pattern) {
  try {
    if (pattern.size() <= longest_kernel_pattern) std::regex().assign(pattern);
    return true;
  } catch (const std::regex_error&) {
    return false;
  }
}

KernelPattern compile_kernel_pattern(const std::string& pattern) {
  if (pattern.size() > longest_kernel_pattern) {
    throw Error("the pattern for kernels is over 4096 bytes long");
  }
  auto flags = std::regex::ECMAScript;
#ifdef __GLIBCXX__
  // Its usual matcher recurses for each character, and the names of templates have thousands.
  flags |= std::regex_constants::__polynomial;
#endif
  try {
    const std::regex alone(pattern, flags);  // So that no bracket of it can pair with ours.
    const std::regex anywhere("[\\s\\S]*(?:" + pattern + ")[\\s\\S]*", flags);
    return [anywhere](const std::string& kernel) { return std::regex_match(kernel, anywhere); };
  } catch (const std::regex_error&) {
    throw Error(
        fmt::format("{} is no regular expression: write '.*' for any text, and '\\(' for a bracket",
                    quote(pattern)));
  }
}

}  // namespace countercheck
