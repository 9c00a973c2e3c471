#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

#include "support/text.hpp"

namespace countercheck::cli {

/// Counts the rows of a long read on a terminal, and wipes the line afterwards.
class Progress {
 public:
  explicit Progress(const std::string& path)
      : name_(truncated(path.substr(path.rfind('/') + 1), 50)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void tick() {
    if (++rows_ % rows_per_update != 0 || ::isatty(STDERR_FILENO) != 1) return;
    shown_ = true;
    std::fprintf(stderr, "\rreading %s: %zu rows", name_.c_str(), rows_);
  }

 private:
  static constexpr std::size_t rows_per_update = 50'000;
  std::string name_;
  std::size_t rows_ = 0;
  bool shown_ = false;
};

}  // namespace countercheck::cli
