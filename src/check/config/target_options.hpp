#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "model/catalog/gpu.hpp"
#include "model/catalog/installation.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// A target as a user states it. What is empty was not stated.
struct TargetOptions {
  std::vector<std::string> architectures;  ///< Each may hold several, with commas.
  std::vector<std::string> gpus;           ///< Likewise.
  Properties agent;                        ///< A GPU by its properties, in place of `gpus`.
  std::string devices;
  std::vector<std::string> releases;  ///< Each may hold several, with commas.
  std::string table;
  std::vector<std::string> extra_files;
  bool standalone = false;
  /// Where to look for an installed ROCm, if neither a release nor a table is stated.
  std::optional<SearchPaths> search;
};

/// For a command that has one target: of several GPUs or releases it takes the last, with a
/// warning. Throws Error if an option is wrong or a file cannot be read.
Target make_target(TargetOptions options, const Log& log = {});

/// Targets that together hold every stated GPU with every stated release. One target can hold a GPU
/// of each architecture, so MI300X, MI300A and MI250X take two for each release:
/// {MI300X, MI250X} and {MI300A, MI250X}. Throws Error like `make_target`.
std::vector<Target> make_targets(const TargetOptions& options, const Log& log = {});

/// Makes these GPUs the target's, and with them their architectures. Throws Error if the target
/// names an architecture that none of them has.
void set_gpus(Target& target, const std::vector<Gpu>& gpus);

/// Throws Error for a targeted architecture that nothing knows: no table has it, and neither an
/// extra file nor one of `documents` lists it.
void require_known_architectures(const Target& target,
                                 const std::vector<DocumentPtr>& documents = {});

}  // namespace countercheck
