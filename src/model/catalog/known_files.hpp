// Wherever ROCm is installed, parsing its table would take most of a check's time.
#pragma once

#include <string>
#include <string_view>

#include "model/catalog/release_range.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// A row of data/table_files.tsv.
struct KnownFile {
  Version table;
  DefinitionFormat format;
  std::string_view fingerprint;
};

/// Its size and a hash of its bytes. It tells files apart that people have patched, and is no guard
/// against a forger.
std::string fingerprint_of(std::string_view text);

/// Null unless the text is a release's own table.
const KnownFile* find_known_file(std::string_view text);

}  // namespace countercheck
