#pragma once

#include <memory>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/source.hpp"

namespace countercheck {

/// The findings of one input.
struct FileReport {
  std::shared_ptr<const Source> source;
  Diagnostics diagnostics;
  std::size_t counters = 0;
  std::size_t metrics = 0;
  bool is_named = true;  ///< False for one that is only referred to, which --fix leaves alone.
  /// The file only supplies definitions, as one from -E does, so only some findings are kept.
  bool is_supporting = false;
  bool is_whole_table = false;  ///< It was judged in the place of the table.
};

}  // namespace countercheck
