#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace countercheck::cli {

/// Shows the rows of a long read on a terminal, and wipes the line afterwards.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { wipe(); }

  void show(const std::string& path, std::size_t rows) {
    if (rows == 0) return wipe();
    if (::isatty(STDERR_FILENO) != 1) return;
    is_shown_ = true;
    std::fprintf(stderr, "\rreading %s: %zu rows", truncated(file_name(path), 50).c_str(), rows);
  }

 private:
  void wipe() {
    if (is_shown_) std::fputs("\r\x1b[K", stderr);
    is_shown_ = false;
  }

  bool is_shown_ = false;
};

}  // namespace countercheck::cli
