#pragma once

#include <dlfcn.h>

#include <string_view>

#include "base/error.hpp"
#include "base/format.hpp"

namespace countercheck {

/// A function of a library that is loaded only when it is needed, so a profiler that embeds us
/// gains no dependency. Throws Error, which says that `task` needs the library.
template <typename Function>
Function* system_function(const char* library, const char* name, std::string_view task) {
  void* opened = ::dlopen(library, RTLD_NOW);
  void* function = opened != nullptr ? ::dlsym(opened, name) : nullptr;
  if (function == nullptr) throw Error(fmt::format("{} needs the system's {}", task, library));
  return reinterpret_cast<Function*>(function);
}

}  // namespace countercheck
