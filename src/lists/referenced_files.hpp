#pragma once

#include <map>
#include <string>

#include "definitions/document.hpp"
#include "support/files.hpp"

namespace countercheck {

/// Reads each definition file once, however many jobs and scripts name it.
class ReferencedFiles {
 public:
  /// Throws Error if it cannot.
  DocumentPtr definitions_in(const std::string& path) {
    DocumentPtr& document = by_path_[path];
    if (!document) document = read_document(path, read_regular_file(path));
    return document;
  }

 private:
  std::map<std::string, DocumentPtr> by_path_;
};

}  // namespace countercheck
