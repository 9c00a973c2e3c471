// The profiler's results, whatever file they came from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/catalog/gpu.hpp"
#include "model/definitions/document.hpp"
#include "model/evaluate/series.hpp"

namespace countercheck {

/// What a dispatch takes of a compute unit, as the file says it.
struct Resources {
  using Figure = std::int32_t;
  static constexpr Figure unknown = -1;

  Figure workgroup = unknown;  ///< In threads.
  Figure vgprs = unknown;
  Figure accum_vgprs = unknown;
  Figure lds_bytes = unknown;      ///< For each workgroup.
  Figure scratch_bytes = unknown;  ///< For each thread.
  Figure sgprs = unknown;
  bool has_dynamic_lds =
      false;  ///< `lds_bytes` has what the launch asks for. A CSV file leaves that out.
};

inline Resources::Figure resource_figure(std::optional<std::uint64_t> number) {
  return number && *number <= INT32_MAX ? static_cast<Resources::Figure>(*number)
                                        : Resources::unknown;
}

struct Dispatch {
  std::uint64_t id;
  std::uint64_t start;  ///< In nanoseconds; 0 where the file has no exact times.
  std::uint64_t end;    ///< Without a start, it is the duration, or 0.
  std::uint64_t grid;   ///< In threads; 0 if it is not known.
  std::uint32_t kernel;
  Resources resources{};
};

/// The series with the times of a pass that are not the shown ones. No formula can name it.
inline constexpr std::string_view own_duration_name = "duration of its pass";

/// What one process ran on one GPU, in one pass or, once joined, in all.
struct Timeline {
  std::string path;  ///< Its file, or once passes are joined, the name of its run.
  std::string process;
  std::string agent;
  /// More than one if the agent's number can be read in two ways. One without properties tells only
  /// the architecture.
  std::vector<Gpu> possible_gpus;
  std::vector<Dispatch> dispatches;
  std::vector<Series> series;
  std::string label{};                ///< What a column Run of the file calls its run.
  std::optional<Gpu> recorded_gpu{};  ///< What `run` took it for.
  std::string release{};              ///< Of ROCm, if the results tell.
  std::size_t run = 0;                ///< Its place in Results::runs.
};

bool has_counters(const Timeline& timeline);

bool has_times(const Timeline& timeline);

/// Makes the dispatches' times those that formulas use, as from this pass.
void use_times_of_dispatches(Timeline& timeline, std::uint32_t pass);

/// Leaves the values of the dispatches at these places, in this order.
void keep_dispatches(Series& series, const std::vector<std::uint32_t>& places);
void keep_dispatches(Timeline& timeline, const std::vector<std::uint32_t>& places);

enum class SampleKind : std::uint8_t {
  Reading,  ///< Of a sensor, such as the power.
  Count,    ///< Of the events since the last point.
  RunningTotal,
};

/// What rocprofiler-systems sampled on one GPU, apart from any dispatch.
struct SampledSeries {
  struct Point {
    std::uint64_t time;
    double value;
  };
  std::string process;
  std::string agent;  ///< Empty if it is of no GPU.
  std::string name;
  std::string unit;
  SampleKind kind;
  std::vector<Point> points;  ///< By time.
};

struct RcclCall {
  std::string name;
  std::uint64_t thread;
  std::uint64_t start;
  std::uint64_t end;
};

/// What a file holds beside kernels and their counters.
struct Activity {
  std::vector<SampledSeries> sampled;
  std::map<std::string, std::vector<RcclCall>> calls;  ///< By process.
  std::size_t unsupported_points = 0;  ///< Of sensors that the GPU lacks. They are in no series.
};

inline bool is_empty(const Activity& activity) {
  return activity.sampled.empty() && activity.calls.empty();
}

/// From the first time that is known to the last.
struct Stretch {
  std::uint64_t start = UINT64_MAX;
  std::uint64_t end = 0;
};

inline Stretch covering(Stretch a, Stretch b) {
  return {std::min(a.start, b.start), std::max(a.end, b.end)};
}

Stretch stretch_of(const Timeline& timeline);
Stretch stretch_of(const Activity& activity);

/// Each kernel's name once.
class KernelNames {
 public:
  KernelNames() = default;
  KernelNames(KernelNames&&) = default;  // A copy's keys would point into the original.
  KernelNames& operator=(KernelNames&&) = default;

  std::uint32_t id_of(std::string_view name);
  const std::string& operator[](std::uint32_t id) const { return names_[id]; }
  std::size_t size() const { return names_.size(); }

 private:
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
};

/// One run of the application, or one for each of its passes.
struct Run {
  std::string name;  ///< A path that tells it from the others.
  Activity activity;
  std::vector<DocumentPtr> definitions{};  ///< Those that `run` had.
  std::string trace{};  ///< The file that gave the times, if that is none of its passes.
};

/// A rank or a pass that a run should have.
struct MissingPart {
  std::string run;
  std::string message;
  std::string help;
};

struct Results {
  KernelNames kernels;
  std::vector<std::string> files;  ///< All that were read.
  std::vector<Run> runs;
  std::vector<MissingPart> missing;
  std::vector<Timeline> timelines;  ///< One for each run, process and GPU, with all passes.
};

}  // namespace countercheck
