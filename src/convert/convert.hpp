#pragma once

#include <memory>
#include <vector>

#include "catalog/target.hpp"
#include "definitions/document.hpp"
#include "definitions/writer.hpp"
#include "diagnostics/diagnostic.hpp"
#include "source/source.hpp"

namespace countercheck {

/// What could not be carried over from one file.
struct ConversionNotes {
  std::shared_ptr<const Source> source;
  Diagnostics diagnostics;
};

struct Conversion {
  std::vector<CounterDraft> counters;
  std::vector<ConversionNotes> files;  ///< The input, then those that it includes.
};

/// Reads definitions in any format. The result is of no use if a file has errors.
Conversion convert(const DocumentPtr& document, const Target& target);

/// `convert` for rocprof's XML. It reads included files from the input's folder.
Conversion convert_xml(const DocumentPtr& document, const Target& target);

}  // namespace countercheck
