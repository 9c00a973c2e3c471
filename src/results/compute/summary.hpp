// The results by run and kernel.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/evaluate/pool.hpp"
#include "results/compute/calls.hpp"
#include "results/compute/columns.hpp"
#include "results/compute/evidence.hpp"
#include "results/compute/find_columns.hpp"
#include "results/compute/judgements.hpp"

namespace countercheck {

/// One counter's instances, each added up over a kernel's dispatches.
struct InstanceTotals {
  Shape shape;
  std::vector<double> totals;
};

struct KernelFigures {
  std::size_t dispatches = 0;
  std::uint64_t duration_ns = 0;    ///< 0 if the results have no times.
  std::vector<PooledValue> values;  ///< For each column of the run.
  std::size_t untimed = 0;          ///< The dispatches without a time.
  Calls calls{};
  Clues clues{};
  SharedDoubts doubts{};
};

/// Whether the time is that of only some dispatches.
inline bool has_partial_time(const KernelFigures& figures) {
  return figures.duration_ns > 0 && figures.untimed > 0;
}

struct KernelSummary {
  std::string name;
  KernelFigures figures;
  std::optional<KernelFigures> baseline{};
  std::map<std::string, InstanceTotals> instances{};  ///< By counter.
  double slowest_over_fastest_pass = 1;
  KernelVerdict verdict{};
  std::optional<CallComparison> comparison{};
};

/// The run that another is compared with.
struct Baseline {
  std::string name;
  std::uint64_t duration_ns = 0;       ///< Of all its kernels.
  std::vector<std::string> remarks{};  ///< Sentences on what makes the comparison less fair.
};

/// What one run did on one kind of GPU, over all of its processes.
struct RunSummary {
  std::string name;
  std::size_t run = 0;  ///< Its place in Results::runs.
  std::optional<Gpu> gpu;
  std::size_t processes = 0;
  std::size_t passes = 0;
  std::size_t runs = 0;  ///< Of all the results.
  bool has_several_gpus = false;
  std::string trace;
  std::string release;  ///< Of ROCm, if the results tell.
  std::vector<Legend> columns;
  std::vector<KernelSummary> kernels;  ///< The longest first, until they are sorted otherwise.
  std::optional<Baseline> baseline;
  std::vector<KernelSummary> only_in_baseline;
};

std::vector<RunSummary> summarise(const Results& results, const FoundColumns& columns);

/// Whether no summary of the same run, for another kind of GPU, follows.
inline bool ends_its_run(const std::vector<RunSummary>& summaries, std::size_t index) {
  return index + 1 == summaries.size() || summaries[index + 1].run != summaries[index].run;
}

std::optional<std::size_t> find_column(const RunSummary& run, std::string_view name);

/// By "time", "calls", "name", a share such as "memory", or a column; by numbers, the largest
/// first. Throws Error for a key that no run has.
void sort_kernels(std::vector<RunSummary>& runs, const std::string& key);

/// A reading has no total, and the other kinds have nothing else.
struct SampleTotals {
  double total = no_value;
  double mean = no_value;
  double highest = no_value;
};

SampleTotals totals_of(const SampledSeries& series);

/// The dispatches and the time of all kernels.
KernelFigures total_of(const RunSummary& run);

}  // namespace countercheck
