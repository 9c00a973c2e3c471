#pragma once

#include "catalog/target.hpp"

namespace countercheck {

/// A target as a user states it. What is empty was not stated.
struct TargetOptions {
  std::vector<std::string> architectures;  ///< Each may hold several, with commas.
  std::string rocm;
  bool standalone = false;
};

/// Throws Error if an option is wrong.
Target make_target(const TargetOptions& options);

/// Throws Error for a targeted architecture that nothing knows: no table, and none of the `inputs`.
void require_known_architectures(const Target& target,
                                 const std::vector<std::string_view>& inputs = {});

}  // namespace countercheck
