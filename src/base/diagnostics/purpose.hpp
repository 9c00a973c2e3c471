#pragma once

#include <cstdint>

#include "base/diagnostics/rule.hpp"

namespace countercheck {

/// What the definitions are for.
enum class Purpose : std::uint8_t {
  StockProfiler,      ///< rocprofv3 gets the files as they are.
  WithoutDuplicates,  ///< The same once duplicates are removed, as by the C API.
  Plan,               ///< rocprofv3 gets the definitions as they are, and a list that we write.
  Run,                ///< We write both for it.
  Evaluation,         ///< No profiler runs: the values exist already.
};

constexpr bool starts_collection(Purpose purpose) {
  return purpose == Purpose::Plan || purpose == Purpose::Run;
}

constexpr bool applies(Concern concern, Purpose purpose) {
  switch (concern) {
    case Concern::Any:
      return true;
    case Concern::Collection:
      return purpose != Purpose::Evaluation;
    case Concern::DefinitionFile:
      return purpose != Purpose::Run && purpose != Purpose::Evaluation;
    case Concern::ListFile:
      return !starts_collection(purpose);
  }
  return true;
}

}  // namespace countercheck
