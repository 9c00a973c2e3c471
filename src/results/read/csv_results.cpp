// Results in CSV: a row for each counter and dispatch, as rocprofv3 writes them, or a column for
// each counter.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/table.hpp"
#include "model/expression/lexer.hpp"
#include "results/read/csv_cells.hpp"
#include "results/read/gzip.hpp"
#include "results/read/timeline_builder.hpp"

namespace countercheck {
namespace {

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
  using Axes = std::array<Place, 3>;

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

  // Of a size that a trace has for each axis.
  std::uint64_t threads_at(Place whole, const Axes& axes) const {
    if (whole) return whole_at(whole);
    return whole_at(axes[0]) * whole_at(axes[1]) * whole_at(axes[2]);
  }

  Axes find_axes(const std::string& name) const {
    return {csv_.find_column(name + "_X"), csv_.find_column(name + "_Y"),
            csv_.find_column(name + "_Z")};
  }

  [[noreturn]] void fail_on_cell(std::size_t column, std::string_view problem) const {
    csv_.fail(fmt::format("the value {} of {} {}", quote(csv_[column]),
                          truncated(csv_.headings()[column]), problem));
  }

  [[noreturn]] void fail_on_number(std::size_t column) const {
    const bool has_separator = is_damaged_number(csv_[column]) && !starts_with(csv_[column], "#");
    fail_on_cell(column, has_separator
                             ? "is no number: save it with a decimal point and no separators"
                             : "is no number");
  }

  std::uint64_t time_at(Place column) {
    if (!column) return 0;
    const std::string_view text = csv_[*column];
    if (csv_.separator() == ';' && may_have_thousands_point(text)) {
      fail_on_cell(*column, "has a point, but times are whole: save it without separators");
    }
    if (const auto time = parse_time(text)) return *time;
    if (is_gap(text)) return 0;
    if (!parse_number(text)) fail_on_number(*column);
    if (!std::exchange(has_told_of_times_, true)) {
      reading_.log(LogLevel::Warn,
                   fmt::format("'{}' has times such as {}, which are not whole nanoseconds, so "
                               "they are left out: use the profiler's own file",
                               printable(path_), quote(text)));
    }
    return 0;
  }

  // A dispatch has a row for each counter, and each repeats its long timestamps.
  struct LastTime {
    std::string text;
    std::uint64_t value = 0;
  };

  std::uint64_t timestamp_at(Place column, LastTime& last) {
    if (column && csv_[*column] != last.text) {
      last.value = time_at(column);
      last.text = csv_[*column];
    }
    return last.value;
  }

  DispatchRow dispatch_row() {
    ++rows_;
    const auto id = id_ ? parse_whole_number(csv_[*id_]) : rows_;
    if (!id) csv_.fail(fmt::format("the Dispatch_Id {} is no whole number", quote(text_at(id_))));
    if (guid_) process_and_guid_.assign(text_at(process_)).append(" ").append(csv_[*guid_]);
    return {guid_ ? process_and_guid_ : text_at(process_),
            text_at(agent_),
            text_at(kernel_),
            *id,
            timestamp_at(start_, last_start_),
            timestamp_at(end_, last_end_),
            threads_at(grid_, grid_axes_),
            threads_at(workgroup_, workgroup_axes_),
            time_at(duration_),
            text_at(label_)};
  }

  void read_resources() {
    const auto figure = [&](Place column) {
      return resource_figure(parse_whole_number(text_at(column)));
    };
    builder_.set_resources({Resources::unknown, figure(vgprs_), figure(accum_vgprs_), figure(lds_),
                            figure(scratch_), figure(sgprs_)});
  }

  void require_whole_row(const DispatchRow& row, std::size_t last_value) const {
    const std::size_t last = csv_.columns().size() - 1;
    if (!csv_.row_is_terminated() &&
        (last == last_value || (last == end_ && row.end < row.start))) {
      csv_.fail(
          "the file ends inside this row: it was cut off. If the row is whole, add a line end");
    }
  }

  double counter_value(std::string_view counter, std::size_t column) {
    const std::string_view text = csv_[column];
    const auto value = parse_number(text);
    if (!value) fail_on_number(column);
    // Where fields are parted by semicolons, a point mostly parts the thousands.
    if (csv_.separator() == ';' && may_have_thousands_point(text) && *value != std::floor(*value) &&
        is_built_in_count(counter)) {
      fail_on_cell(column, "has a point, but counts are whole: save it without separators");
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
      if (builder_.is_at_new_dispatch()) read_resources();
      if (problem == nullptr) {
        problem = builder_.add_sum(csv_[counter], counter_value(csv_[counter], value));
      }
      if (problem != nullptr) csv_.fail(problem);
    }
  }

  // rocprofiler-compute's join numbers a counter that several passes have, as in GRBM_COUNT_13.
  bool is_repeat_from_join(std::string_view name) const {
    const auto last = name.rfind('_');
    return last != name.npos && parse_decimal(name.substr(last + 1)) && !is_built_in_count(name) &&
           std::count(csv_.headings().begin(), csv_.headings().end(), name.substr(0, last)) > 0;
  }

  // Scripts merge several runs into one such file, so an id may repeat. They also add columns of
  // their own, and the first row tells which of those hold text.
  std::vector<std::size_t> counter_columns() const {
    std::vector<std::size_t> counters;
    std::vector<std::string> others;
    const bool is_joined = find_column({"Wave_Size_1", "Kernel_ID_1"}).has_value();
    for (std::size_t i = 0; i < csv_.columns().size(); ++i) {
      const std::string& name = csv_.headings()[i];
      if (name.empty() || is_descriptive_column(csv_.columns()[i])) continue;
      if (is_joined && is_repeat_from_join(name)) continue;
      const bool is_text = !is_damaged_number(csv_[i]) && !parse_number(csv_[i]) &&
                           !is_gap(csv_[i]) && !is_built_in_count(name);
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
      if (is_label_of_totals(text_at(kernel_))) {
        left_out.push_back(quote(text_at(kernel_)));
        continue;
      }
      if (!found) found = counter_columns();
      const std::vector<std::size_t>& counters = *found;
      if (counters.empty() && !end_ && !duration_) return;
      const DispatchRow row = dispatch_row();
      require_whole_row(row, counters.empty() ? grid_axes_[2].value_or(SIZE_MAX) : counters.back());
      builder_.append(row);
      read_resources();
      for (const std::size_t column : counters) {
        const std::string& name = csv_.headings()[column];
        if (!is_gap(csv_[column]) &&
            builder_.add_sum(name, counter_value(name, column)) != nullptr) {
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
  CsvReader csv_{path_, unpacked_bytes(path_), {"Kernel_Name", "KernelName"}};
  TimelineBuilder builder_{path_, reading_};
  // The names of rocprofv3, of rocprofiler-compute, and of the older rocprof.
  Place kernel_ = find_column({"Kernel_Name", "KernelName"});
  Place id_ =
      csv_.find_column("KernelName") ? find_column({"Index"}) : find_column({"Dispatch_Id"});
  Place agent_ = find_column({"Agent_Id", "GPU_ID", "gpu-id"});
  Place process_ = find_column({"Process_Id", "PID", "Process"});
  Place guid_ = find_column({"Guid"});
  Place grid_ = find_column({"Grid_Size", "grd"});
  Axes grid_axes_ = find_axes("Grid_Size");
  Place workgroup_ = find_column({"Workgroup_Size", "wgr"});
  Axes workgroup_axes_ = find_axes("Workgroup_Size");
  Place vgprs_ = find_column({"VGPR_Count", "Arch_VGPR", "vgpr"});
  Place accum_vgprs_ = find_column({"Accum_VGPR_Count", "Accum_VGPR"});
  Place sgprs_ = find_column({"SGPR_Count", "SGPR"});
  Place lds_ = find_column({"LDS_Block_Size", "LDS_Per_Workgroup", "Group_Segment_Size", "lds"});
  Place scratch_ =
      find_column({"Scratch_Size", "Scratch_Per_Workitem", "Private_Segment_Size", "scr"});
  Place start_ = find_column({"Start_Timestamp", "BeginNs"});
  Place end_ = find_column({"End_Timestamp", "EndNs"});
  Place duration_ = find_column({"Duration_ns", "DurationNs"});
  Place label_ = find_column({"Run"});
  std::string process_and_guid_;
  std::uint64_t rows_ = 0;
  bool has_told_of_rounding_ = false;
  LastTime last_start_;
  LastTime last_end_;
  bool has_told_of_times_ = false;
};

}  // namespace

FileContents read_csv_results(const std::string& path, Reading& reading) {
  FileContents contents{CsvResults(path, reading).read()};
  for (Timeline& timeline : contents.timelines) {
    reading.agent_files.describe(timeline);
  }
  return contents;
}

bool has_columns_of_results(const std::string& path) {
  try {
    const CsvReader csv(path, unpacked_bytes(path), {"Kernel_Name", "KernelName"});
    const bool has_ids =
        csv.find_column("Dispatch_Id") || (csv.find_column("Index") && csv.find_column("grd"));
    return has_ids && !csv.find_column("From_Different_Passes");
  } catch (const Error&) {
    return false;
  }
}

}  // namespace countercheck
