#pragma once

#include <string>
#include <vector>

#include "analysis/scope.hpp"
#include "catalog/target.hpp"

namespace countercheck {

struct Verdict {
  Diagnostics diagnostics;                 ///< Sorted by place.
  std::vector<std::string> architectures;  ///< Those that the file was judged for.
  bool standalone = false;                 ///< The file was taken as a whole table.
};

/// Runs every rule on a definition file. The target's extra definitions are loaded before it.
Verdict check_definitions(const Document& document, const Target& target,
                          const Inputs& inputs = {});

}  // namespace countercheck
