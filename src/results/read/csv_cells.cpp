#include "results/read/csv_cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace countercheck {

bool is_descriptive_column(std::string_view name) {
  constexpr std::string_view names =
      "accum_vgpr accum_vgpr_count agent_id arch_vgpr beginns completens correlation_id "
      "dispatch_id "
      "dispatchns duration duration_ns durationns end_timestamp endns from_different_passes gpu-id "
      "gpu_id grd grid_size grid_size_x grid_size_y grid_size_z group_segment_size guid index "
      "kernel_id kernel_name kernelname kind lds lds_block_size lds_per_workgroup means node obj "
      "pid "
      "private_segment_size process process_id queue-id queue-index queue_id queue_index run scr "
      "scratch_per_workitem scratch_size sgpr sgpr_count sig start_timestamp stream_id thread_id "
      "tid "
      "vgpr vgpr_count wave_size wgr workgroup_size workgroup_size_x workgroup_size_y "
      "workgroup_size_z "
      "xcc_index";
  // rocprofiler-compute's join leaves Wave_Size_1 and its like.
  const auto last = name.rfind('_');
  const bool is_numbered = last != std::string_view::npos && parse_decimal(name.substr(last + 1));
  return has_word(names, is_numbered ? name.substr(0, last) : name);
}

bool is_label_of_totals(std::string_view kernel) {
  return is_one_of(
      kernel, {"", "Total", "TOTAL", "Totals", "Grand Total", "Sum", "SUM", "Average", "Mean"});
}

bool is_gap(std::string_view cell) {
  return is_one_of(cell, {"", "-", "NA", "N/A", "n/a", "#N/A", "None", "null"});
}

std::optional<double> parse_number(std::string_view text) {
  if (const auto whole = parse_whole_number(text)) return static_cast<double>(*whole);
  double value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parse_time(std::string_view text) {
  if (const auto whole = parse_decimal(text)) return whole;
  const auto point = text.find('.');
  if (point == std::string_view::npos || !parse_decimal(text.substr(point + 1))) {
    return std::nullopt;
  }
  return parse_decimal(text.substr(0, point));
}

bool is_damaged_number(std::string_view text) {
  const auto is_wide = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80;
  };  // A narrow space.
  const auto is_of_number = [&](char c) {
    return is_digit(c) || contains(".,' ", {&c, 1}) || is_wide(c);
  };
  return starts_with(text, "#") || (!text.empty() && is_digit(text.front()) &&
                                    std::all_of(text.begin(), text.end(), is_of_number));
}

bool may_have_thousands_point(std::string_view text) {
  const auto point = text.find('.');
  return point <= 3 && text.size() == point + 4 && text.front() != '0' && parse_time(text);
}

bool has_lost_digits(std::string_view text, double value) {
  constexpr double exact_digits = 15;
  if (value < 1e6 || !std::isfinite(value)) return false;
  const auto exponent = text.find_first_of("eE");
  if (exponent == text.npos) return false;
  const auto digits =
      static_cast<double>(std::count_if(text.begin(), text.begin() + exponent, is_digit));
  return digits <= std::log10(value) && digits < exact_digits;
}

}  // namespace countercheck
