#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/context.hpp"
#include "model/analysis/derivation.hpp"

namespace countercheck {

/// A formula's value on a kernel that ran on a real GPU, from data/examples.tsv.
struct Example {
  std::string_view kernel;  ///< "a copy that reads and writes 8.4 MB"
  std::string_view gpu;
  double value;  ///< Of a formula with several records, their sum, as in the profiler's CSV.
};

/// For a resolved symbol, on its architecture's kernels. It leaves out those that lack an input, or
/// whose sums over the instances do not give the value, or where the value would be mostly noise.
std::vector<Example> examples_for(const Symbol& symbol, ArchitectureContext& context);

/// "4.2 MB on a copy that reads and writes 8.4 MB (MI300X)"
std::string describe(const Example& example, const Derivation& derivation);

}  // namespace countercheck
