#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "model/analysis/scope.hpp"

namespace countercheck {

/// Knows what each event of a scope is called first: by the table, or else by a file.
class FirstNames {
 public:
  explicit FirstNames(const Scope& scope) : scope_(scope) {}

  struct Name {
    std::string_view text;
    const Symbol* symbol;  ///< Null for the table's.
  };

  /// For a hardware counter that a file defines. It may be its own.
  Name of_event(const Symbol& counter);

 private:
  const Scope& scope_;
  std::map<std::pair<std::uint64_t, std::string_view>, Name> names_;  // Filled on first use.
};

}  // namespace countercheck
