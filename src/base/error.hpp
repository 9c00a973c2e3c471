#pragma once

#include <stdexcept>
#include <string>

namespace countercheck {

/// The job cannot be done at all: wrong usage, or a file that cannot be read.
/// Faults inside an input are diagnostics, never exceptions.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The inputs are in order, but cannot give what was asked for. It becomes a finding.
struct CannotCompute : Error {
  explicit CannotCompute(const std::string& reason, std::string advice = {})
      : Error(reason), help(std::move(advice)) {}
  std::string help;
};

}  // namespace countercheck
