#pragma once

#include <memory>

#include "diagnostics/diagnostic.hpp"
#include "source/source.hpp"

namespace countercheck {

/// The findings of one input.
struct FileReport {
  std::shared_ptr<const Source> source;
  Diagnostics diagnostics;
  std::size_t counters = 0;
  std::size_t metrics = 0;
};

}  // namespace countercheck
