#pragma once

#include <vector>

#include "base/diagnostics/file_report.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

struct Conversion {
  std::vector<CounterDraft> counters;
  std::vector<const Counter*> metrics;
  std::vector<FileReport> files;  ///< What is not carried over: of the input, then of its includes.
  /// Counters and metrics that a fault in the input keeps from being written whole.
  std::vector<const Counter*> faulty;
  std::size_t built_in = 0;  ///< How many are left out because the table has them already.
};

/// Reads definitions in any format. The result is of no use if a file has errors.
Conversion convert(const DocumentPtr& document, const Target& target);

/// `convert` for rocprof's XML. It reads included files from the input's folder.
Conversion convert_xml(const DocumentPtr& document, const Target& target);

}  // namespace countercheck
