// Results in CSV: a row for each counter and dispatch, as rocprofv3 writes them, or a column for
// each counter.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/csv.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/expression/lexer.hpp"
#include "results/read/timeline_builder.hpp"

namespace countercheck {
namespace {

// What the profilers, `rocpd convert` and `eval` write beside the counters, in lower case.
constexpr std::string_view descriptive_columns =
    "beginns completens dispatchns durationns endns "
    "accum_vgpr accum_vgpr_count agent_id arch_vgpr correlation_id dispatch_id duration "
    "duration_ns "
    "end_timestamp from_different_passes gpu_id grid_size grid_size_x grid_size_y grid_size_z "
    "group_segment_size guid index kernel_id kernel_name kind lds_block_size lds_per_workgroup "
    "node obj "
    "pid private_segment_size process process_id queue_id queue_index run scratch_per_workitem "
    "scratch_size sgpr sgpr_count sig start_timestamp stream_id thread_id tid vgpr_count wave_size "
    "workgroup_size workgroup_size_x workgroup_size_y workgroup_size_z";

std::optional<double> parse_number(std::string_view text) {
  if (const auto whole = parse_whole_number(text)) return static_cast<double>(*whole);
  double value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

bool is_gap(std::string_view cell) {
  return is_one_of(cell, {"", "-", "NA", "N/A", "n/a", "#N/A", "None", "null"});
}

// As 1.23457e+11 has, and 9.188552000000E+06 has not.
bool has_lost_digits(std::string_view text, double value) {
  constexpr double exact_digits = 15;
  if (value < 1e6 || !std::isfinite(value)) return false;
  const auto exponent = text.find_first_of("eE");
  if (exponent == text.npos) return false;
  const auto digits =
      static_cast<double>(std::count_if(text.begin(), text.begin() + exponent, is_digit));
  return digits <= std::log10(value) && digits < exact_digits;
}

class CsvResults {
 public:
  CsvResults(const std::string& path, Reading& reading) : path_(path), reading_(reading) {}

  std::vector<Timeline> read() {
    if (csv_.find_column("Counter_Name") || csv_.find_column("Counter_Value")) {
      read_row_for_each_counter();
    } else {
      read_column_for_each_counter();
    }
    return builder_.finish();
  }

 private:
  using Place = std::optional<std::size_t>;

  Place find_column(std::initializer_list<std::string_view> names) const {
    for (const auto name : names) {
      if (const auto found = csv_.find_column(name)) return found;
    }
    return std::nullopt;
  }
  std::string_view text_at(Place column) const { return column ? csv_[*column] : ""; }
  std::uint64_t whole_at(Place column) const {
    return column ? parse_whole_number(csv_[*column]).value_or(0) : 0;
  }

  DispatchRow dispatch_row() {
    ++rows_;
    const auto id = id_ ? parse_whole_number(csv_[*id_]) : rows_;
    if (!id) csv_.fail(fmt::format("the Dispatch_Id {} is no whole number", quote(text_at(id_))));
    if (guid_) process_and_guid_.assign(text_at(process_)).append(" ").append(csv_[*guid_]);
    const std::uint64_t start = whole_at(start_);
    if (start == 0 && text_at(start_).size() > 1 && !is_gap(text_at(start_)) &&
        !std::exchange(has_told_of_times_, true)) {
      reading_.log(LogLevel::Warn,
                   fmt::format("'{}' has times such as {}, which are not whole nanoseconds, so "
                               "they are left out: use the profiler's own file",
                               printable(path_), quote(text_at(start_))));
    }
    return {guid_ ? process_and_guid_ : text_at(process_),
            text_at(agent_),
            csv_[kernel_],
            *id,
            start,
            whole_at(end_),
            whole_at(grid_),
            whole_at(workgroup_),
            whole_at(duration_),
            text_at(label_)};
  }

  void require_whole_row(const DispatchRow& row, std::size_t last_value) const {
    const std::size_t last = csv_.columns().size() - 1;
    if (!csv_.row_is_terminated() &&
        (last == last_value || (last == end_ && row.end < row.start))) {
      csv_.fail(
          "the file ends inside this row: it was cut off. If the row is whole, add a line end");
    }
  }

  double counter_value(std::string_view text) {
    const auto value = parse_number(text);
    if (!value) {
      csv_.fail(fmt::format(
          "the value {} is no number{}", quote(text),
          contains(text, ",") ? ": save it with a decimal point and no separators" : ""));
    }
    if (!has_lost_digits(text, *value)) return *value;
    if (contains(text, "E+")) {
      csv_.fail(fmt::format("a spreadsheet has rounded the value {}: use the profiler's own file",
                            quote(text)));
    }
    if (!std::exchange(has_told_of_rounding_, true)) {
      reading_.log(
          LogLevel::Warn,
          fmt::format(
              "'{}' has rounded values, such as {}, so what is computed from them is not exact",
              printable(path_), quote(text)));
    }
    return *value;
  }

  void read_row_for_each_counter() {
    const std::size_t counter = csv_.column("Counter_Name");
    const std::size_t value = csv_.column("Counter_Value");
    id_ = csv_.column("Dispatch_Id");
    while (csv_.next()) {
      if (csv_[counter].empty()) csv_.fail("the Counter_Name is empty");
      const DispatchRow row = dispatch_row();
      require_whole_row(row, value);
      const char* problem = builder_.go_to(row);
      if (problem == nullptr) problem = builder_.add_sum(csv_[counter], counter_value(csv_[value]));
      if (problem != nullptr) csv_.fail(problem);
    }
  }

  // Scripts merge several runs into one such file, so an id may repeat. They also add columns of
  // their own, and the first row tells which of those hold text.
  std::vector<std::size_t> counter_columns() const {
    std::vector<std::size_t> counters;
    std::vector<std::string> others;
    for (std::size_t i = 0; i < csv_.columns().size(); ++i) {
      const std::string& name = csv_.headings()[i];
      if (name.empty() || has_word(descriptive_columns, csv_.columns()[i])) continue;
      const bool is_text = csv_[i].find_first_not_of("0123456789.,") != std::string_view::npos &&
                           !parse_number(csv_[i]) && !is_gap(csv_[i]);
      if (is_text || !is_identifier(name.substr(0, name.find('[')))) {
        others.push_back(quote(name));
      } else {
        counters.push_back(i);
      }
    }
    if (!others.empty()) {
      reading_.log(LogLevel::Warn,
                   fmt::format("in '{}', these columns are taken for no counters: {}",
                               printable(path_), in_prose(others)));
    }
    return counters;
  }

  void read_column_for_each_counter() {
    std::optional<std::vector<std::size_t>> found;
    std::vector<std::string> left_out;
    while (csv_.next()) {
      // A spreadsheet's row of totals would count everything twice.
      if (is_one_of(csv_[kernel_], {"", "Total", "TOTAL", "Totals", "Grand Total"})) {
        left_out.push_back(quote(csv_[kernel_]));
        continue;
      }
      if (!found) found = counter_columns();
      const std::vector<std::size_t>& counters = *found;
      if (counters.empty()) return;
      const DispatchRow row = dispatch_row();
      require_whole_row(row, counters.back());
      builder_.append(row);
      for (const std::size_t column : counters) {
        const std::string& name = csv_.headings()[column];
        if (!is_gap(csv_[column]) &&
            builder_.add_sum(name, counter_value(csv_[column])) != nullptr) {
          csv_.fail("there are two columns called " + truncated(name));
        }
      }
    }
    if (left_out.empty()) return;
    reading_.log(
        LogLevel::Warn,
        fmt::format("left out {} of '{}' whose Kernel_Name is no kernel's, such as {}",
                    pluralize(left_out.size(), "row"), printable(path_), left_out.front()));
  }

  const std::string& path_;
  Reading& reading_;
  CsvReader csv_{path_, "Kernel_Name"};
  TimelineBuilder builder_{path_, reading_};
  std::size_t kernel_ = csv_.column("Kernel_Name");
  Place id_ = find_column({"Dispatch_Id"});
  Place agent_ = find_column({"Agent_Id", "GPU_ID"});
  Place process_ = find_column({"Process_Id", "PID", "Process"});
  Place guid_ = find_column({"Guid"});
  Place grid_ = find_column({"Grid_Size"});
  Place workgroup_ = find_column({"Workgroup_Size"});
  Place start_ = find_column({"Start_Timestamp", "BeginNs"});
  Place end_ = find_column({"End_Timestamp", "EndNs"});
  Place duration_ = find_column({"Duration_ns", "DurationNs"});
  Place label_ = find_column({"Run"});
  std::string process_and_guid_;
  std::uint64_t rows_ = 0;
  bool has_told_of_rounding_ = false;
  bool has_told_of_times_ = false;
};

}  // namespace

FileContents read_csv_results(const std::string& path, Reading& reading) {
  FileContents contents{CsvResults(path, reading).read()};
  for (Timeline& timeline : contents.timelines) {
    timeline.possible_gpus = reading.agent_files.possible_gpus(path, timeline.agent);
  }
  return contents;
}

}  // namespace countercheck
