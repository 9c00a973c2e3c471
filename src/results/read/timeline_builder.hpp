#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "results/read/readers.hpp"

namespace countercheck {

/// How often a reader shows its progress.
inline constexpr std::size_t rows_per_update = 50'000;

/// What a row of a result file says of its dispatch. A number that it lacks is 0.
struct DispatchRow {
  std::string_view process;
  std::string_view agent;
  std::string_view kernel;
  std::uint64_t id;
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t grid;
  std::uint64_t workgroup;
  std::uint64_t duration = 0;  ///< For a file that has no start and end.
  std::string_view label{};
  Resources resources{};
};

/// Sorts the rows of one file, in any order, into timelines. A function that returns text says why
/// the row contradicts an earlier one, and is null if it does not.
class TimelineBuilder {
 public:
  TimelineBuilder(const std::string& path, Reading& reading) : path_(path), reading_(reading) {}

  /// Goes to the dispatch with the row's id, which may be a new one.
  const char* go_to(const DispatchRow& row);
  /// Goes to a new dispatch, even if its id was used before.
  void append(const DispatchRow& row);

  /// Whether the last of those two has made a dispatch.
  bool is_at_new_dispatch() const { return is_new_; }
  void set_resources(const Resources& resources);

  /// For a stretch of the file that gives no values.
  void show_progress(std::size_t rows) const;

  const char* add_sum(std::string_view counter, double value);
  const char* add_instances(std::string_view counter, const std::vector<double>& values);

  /// With the dispatches in order, and the series by name.
  std::vector<Timeline> finish();

 private:
  struct Open {
    Timeline timeline;
    std::unordered_map<std::uint64_t, std::uint32_t> places;  // Only once rows come out of order.
    std::map<std::string, Series, std::less<>> series;
    std::vector<double> workgroups;
    // rocprofiler-compute puts all passes into one file. Only their times tell them apart.
    std::map<std::uint64_t, std::uint32_t> later_passes;  // By the start of a dispatch.
    std::vector<std::vector<double>> later_durations;
  };

  void open(const DispatchRow& row);
  std::size_t place_of(std::uint64_t id);
  void add_dispatch(const DispatchRow& row);
  Series& series_for(std::string_view counter);
  bool has_value(const Series& series) const;
  const char* pass_over_repeat(const Series& series);
  void require_sound_replay();
  void store(Series& series, double sum);
  Timeline close(Open& open) const;

  const std::string& path_;
  Reading& reading_;
  std::size_t values_ = 0;
  std::map<std::tuple<std::string, std::string, std::string>, Open> open_;
  Open* current_ = nullptr;
  std::size_t place_ = 0;
  bool is_new_ = false;
  // Of the rows of one dispatch that stand together.
  bool is_first_visit_ = false;
  std::size_t counters_ = 0;
  std::set<const Series*> repeated_;
  const Series* last_series_ = nullptr;
  std::uint64_t last_start_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace countercheck
