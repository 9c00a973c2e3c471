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
  bool is_named = true;  ///< False for one that is only referred to, which --fix leaves alone.
};

}  // namespace countercheck
