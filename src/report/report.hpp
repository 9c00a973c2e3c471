#pragma once

#include <memory>
#include <string>
#include <vector>

#include "diagnostics/diagnostic.hpp"
#include "diagnostics/rule.hpp"
#include "source/source.hpp"

namespace countercheck {

/// The findings of one input.
struct FileReport {
  std::shared_ptr<const Source> source;
  Diagnostics diagnostics;
  std::size_t counters = 0;
};

/// The findings of one run, and what they were judged against.
struct Report {
  std::vector<FileReport> files;
  std::vector<std::string> unreadable;  ///< Inputs that could not be read at all.
  std::string rocm;
  std::string gpu;         ///< Empty unless one was named.
  std::string table;       ///< "built-in", "standalone" or a path.
  std::string table_text;  ///< The same for people.
  std::vector<std::string> architectures;
};

inline std::size_t count(const Report& report, Severity severity) {
  std::size_t total = 0;
  for (const FileReport& file : report.files) total += count(file.diagnostics, severity);
  return total;
}

}  // namespace countercheck
