#pragma once

#include <stdexcept>

namespace countercheck {

/// The job cannot be done at all: wrong usage, or a file that cannot be read.
/// Faults inside an input are diagnostics, never exceptions.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace countercheck
