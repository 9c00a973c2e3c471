#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "catalog/gpu.hpp"
#include "catalog/standard_metrics.hpp"
#include "diagnostics/diagnostic.hpp"

namespace countercheck {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

struct Dispatch {
  std::uint64_t id;
  std::uint64_t start;  ///< In nanoseconds; both are 0 where the file has no exact times.
  std::uint64_t end;
  std::uint32_t kernel;
  std::uint32_t grid;  ///< The low half of its grid size: enough to tell launches apart.
};

/// One counter of one pass, with a value or `no_value` for each dispatch.
struct Series {
  std::string name;
  std::uint32_t pass = 0;
  std::vector<double> values;
  bool is_of_dispatch = false;  ///< No counter, but one of `dispatch_values`.
};

/// What one process ran on one GPU, in one pass or, once joined, in all.
struct Timeline {
  std::string path;
  std::string process;
  std::string agent;
  std::optional<Gpu> gpu;
  std::vector<Dispatch> dispatches;
  std::vector<Series> series;
};

/// Each kernel's name once.
class KernelNames {
 public:
  std::uint32_t id_of(std::string_view name);
  const std::string& operator[](std::uint32_t id) const { return names_[id]; }
  std::size_t size() const { return names_.size(); }

 private:
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
};

/// One row of a result file.
struct Sample {
  std::string_view process;
  std::string_view agent;
  std::string_view kernel;
  std::string_view counter;
  std::uint64_t dispatch;
  std::uint64_t start;
  std::uint64_t end;
  double value;
  std::uint64_t grid;  ///< Both sizes are 0 if they are not known.
  std::uint64_t workgroup = 0;
};

/// Told now and then how many rows of a long file have been read, and 0 at its end.
using Progress = std::function<void(const std::string& path, std::size_t rows)>;

/// Sorts the rows of one file, in any order, into timelines.
class TimelineBuilder {
 public:
  TimelineBuilder(const std::string& path, KernelNames& kernels, const Progress& progress)
      : path_(path), kernels_(kernels), progress_(progress) {}

  /// Returns why the row contradicts an earlier one, if it does.
  const char* add(const Sample& sample);

  /// With the dispatches in order, and the series by name.
  std::vector<Timeline> finish();

 private:
  struct Open {
    Timeline timeline;
    std::unordered_map<std::uint64_t, std::uint32_t> places;  // Only once rows come out of order.
    std::map<std::string, std::vector<double>, std::less<>> series;
    std::array<std::vector<double>, std::size(dispatch_values)> of_dispatch;
  };
  static std::size_t place_of(Open& open, std::uint64_t dispatch);

  const std::string& path_;
  KernelNames& kernels_;
  const Progress& progress_;
  std::size_t rows_ = 0;
  std::map<std::pair<std::string, std::string>, Open> open_;
  Open* last_ = nullptr;
};

/// Each throws Error, naming the file and the cause. Neither writes to it.
std::vector<Timeline> read_csv_results(const std::string& path, KernelNames& kernels,
                                       const Progress& progress = {});
std::vector<Timeline> read_database(const std::string& path, KernelNames& kernels,
                                    const Progress& progress = {});

}  // namespace countercheck
