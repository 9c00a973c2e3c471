#pragma once

#include <functional>
#include <string>

namespace countercheck {

/// Whether a part of a kernel's name matches.
using KernelPattern = std::function<bool(const std::string& kernel)>;

/// Whether the profiler takes it.
bool is_kernel_pattern(const std::string& pattern);

/// A regular expression in ECMAScript's syntax, as rocprofv3 takes it. Throws Error if it is none.
KernelPattern compile_kernel_pattern(const std::string& pattern);

}  // namespace countercheck
