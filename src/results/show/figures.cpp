#include "results/show/figures.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/peaks.hpp"
#include "results/judge/verdict.hpp"

namespace countercheck {
namespace {

constexpr std::pair<char, std::string_view> mark_meanings[] = {
    {'~', "Approximate: it uses an average, since the exact input was not recorded."},
    {'*', "Its inputs come from different passes, so from different runs of the application."},
    {'?', "Some dispatches have no value, and are left out."}};

std::string marks_of(const KernelFigures& figures, std::size_t column) {
  const PooledValue& value = figures.values[column];
  std::string marks;
  if (value.dispatches == 0) return marks;
  if (rests_on_mean(value)) marks += '~';
  if (value.mixes_passes) marks += '*';
  if (value.dispatches < figures.dispatches) marks += '?';
  return marks;
}

FigureChange relative_change(double amount, std::string_view unit) {
  return {ChangeKind::Relative,
          fmt::format("{:+.{}f}{}", amount, std::abs(amount) < 10 ? 1 : 0, unit)};
}

FigureChange change_between(double now, double before, std::string_view unit = {}) {
  if (std::abs(now - before) <= 1e-12 * std::abs(before)) return {ChangeKind::Same, "same"};
  if (unit == "percent") return relative_change(now - before, " pt");
  if (before <= 0) return {ChangeKind::OldValue, "was " + short_number(before)};
  const double percent = 100 * (now - before) / before;
  if (percent >= 900) return {ChangeKind::Relative, short_number(std::round(now / before)) + "x"};
  return relative_change(percent, "%");
}

// Beside a baseline, a count is that of one call, since the calls may be fewer.
bool is_shown_per_call(const RunSummary& run, std::size_t column) {
  const auto has_value = [&](const KernelSummary& kernel) {
    return kernel.figures.values[column].dispatches > 0;
  };
  if (!run.baseline) return false;
  const auto first = std::find_if(run.kernels.begin(), run.kernels.end(), has_value);
  return first != run.kernels.end() && first->figures.values[column].pooling == Pooling::Total;
}

}  // namespace

std::string short_unit(std::string_view unit) {
  return unit == "percent" ? "%" : truncated(unit, 20);
}

std::string time_text(const KernelFigures& figures) {
  if (figures.duration_ns == 0) return "-";
  return (has_partial_time(figures) ? "?" : "") + short_duration(figures.duration_ns);
}

std::string unit_text(const RunSummary& run, std::size_t column) {
  const std::string& unit = run.columns[column].unit;
  if (is_shown_per_call(run, column)) return std::string(trim(short_unit(unit) + " a call"));
  return short_unit(unit) + (run.has_several_gpus && ends_with(unit, "/s") ? " per GPU" : "");
}

std::string range_text(const CallTimes& times) {
  if (times.count < 2) return {};
  return short_duration(times.least) + " to " + short_duration(times.most);
}

std::string share_text(double percent, bool is_only_part) {
  if (std::isnan(percent)) return "-";
  return (is_only_part ? ">" : "") + percent_text(percent);
}

std::string value_text(const RunSummary& run, const KernelFigures& figures, std::size_t column) {
  const PooledValue& value = figures.values[column];
  if (value.dispatches == 0) return "-";
  return marks_of(figures, column) +
         short_number(run.baseline ? value_in_a_call(value) : value.value);
}

FigureChange value_change(const RunSummary& run, const KernelSummary& kernel, std::size_t column) {
  if (!kernel.baseline) return {};
  const PooledValue& now = kernel.figures.values[column];
  const PooledValue& before = kernel.baseline->values[column];
  if (now.dispatches == 0 || before.dispatches == 0) return {};
  const std::string marks = marks_of(*kernel.baseline, column);
  FigureChange change =
      change_between(value_in_a_call(now), value_in_a_call(before), run.columns[column].unit);
  if (marks != marks_of(kernel.figures, column)) change.text.insert(0, marks);
  return change;
}

FigureChange time_change(const KernelSummary& kernel, const RunSummary& run) {
  if (!kernel.baseline) {
    return run.baseline ? FigureChange{ChangeKind::New, "new"} : FigureChange{};
  }
  if (!kernel.comparison) return {};
  const std::string amount = relative_change(kernel.comparison->percent, "%").text;
  const Direction direction = kernel.comparison->direction;
  return {direction == Direction::Same ? ChangeKind::Same : ChangeKind::Relative,
          fmt::format("{} ({})", name_of(direction), amount)};
}

std::vector<std::string> explain_marks(const std::vector<KernelSummary>& kernels, std::size_t count,
                                       const std::vector<std::size_t>& columns) {
  std::string used;
  for (std::size_t k = 0; k < count; ++k) {
    const auto& baseline = kernels[k].baseline;
    if (has_partial_time(kernels[k].figures) || (baseline && has_partial_time(*baseline))) {
      used += '?';
    }
    for (const std::size_t column : columns) {
      used += marks_of(kernels[k].figures, column);
      if (baseline) used += marks_of(*baseline, column);
    }
  }
  std::vector<std::string> sentences;
  for (const auto& [mark, meaning] : mark_meanings) {
    if (used.find(mark) != used.npos) sentences.push_back(fmt::format("{} {}", mark, meaning));
  }
  return sentences;
}

std::string describe(const RunSummary& run) {
  const KernelFigures total = total_of(run);
  std::vector<std::string> parts;
  if (run.runs > 1) parts.push_back(fmt::format("run {} of {}", run.run + 1, run.runs));
  if (run.gpu) parts.push_back(name_for_people(*run.gpu));
  if (run.processes > 1) parts.push_back(pluralize(run.processes, "process"));
  if (run.passes > 1) parts.push_back(pluralize(run.passes, "pass"));
  parts.push_back(pluralize(run.kernels.size(), "kernel"));
  parts.push_back(pluralize(total.dispatches, "dispatch"));
  if (total.duration_ns > 0) {
    parts.push_back(time_text(total) +
                    (run.trace.empty() ? "" : " in the trace " + printable(run.trace)));
  }
  return join(parts);
}

std::string describe_baseline(const RunSummary& run) {
  if (!run.baseline) return {};
  std::map<Direction, std::size_t> kernels;
  for (const KernelSummary& kernel : run.kernels) {
    if (kernel.comparison) ++kernels[kernel.comparison->direction];
  }
  std::vector<std::string> parts;
  parts.reserve(kernels.size());
  for (const auto& [direction, count] : kernels) {
    parts.push_back(fmt::format(
        "{} {} {}{}", parts.empty() ? pluralize(count, "kernel") : std::to_string(count),
        count == 1 ? "is" : "are", direction == Direction::Same ? "the " : "", name_of(direction)));
  }
  std::vector<std::string> sentences{
      fmt::format("The baseline is {}.", printable(run.baseline->name))};
  const std::uint64_t total = total_of(run).duration_ns;
  if (total > 0 && run.baseline->duration_ns > 0) {
    sentences.push_back(fmt::format("The total time went from {} to {}.",
                                    short_duration(run.baseline->duration_ns),
                                    short_duration(total)));
  }
  if (!parts.empty()) sentences.push_back(fmt::format("Per call, {}.", in_prose(parts)));
  sentences.insert(sentences.end(), run.baseline->remarks.begin(), run.baseline->remarks.end());
  return join(sentences, " ");
}

TableRows sampled_rows(const Activity& activity) {
  TableRows rows{{"SERIES", "OF", "UNIT", "POINTS", "TOTAL", "MEAN", "HIGHEST"}};
  for (const SampledSeries& series : activity.sampled) {
    const auto [total, mean, highest] = totals_of(series);
    rows.push_back({truncated(series.name), owner_of(series), short_unit(series.unit),
                    std::to_string(series.points.size())});
    for (const double value : {total, mean, highest}) {
      rows.back().push_back(std::isnan(value) ? "" : short_number(value));
    }
  }
  return rows;
}

TableRows rccl_rows(const Activity& activity) {
  std::map<std::string_view, KernelFigures> by_name;
  for (const auto& [process, calls] : activity.calls) {
    for (const RcclCall& call : calls) {
      ++by_name[call.name].dispatches;
      by_name[call.name].duration_ns += call.end - call.start;
    }
  }
  TableRows rows{{"RCCL FUNCTION", "CALLS", "TIME ON THE HOST"}};
  for (const auto& [name, figures] : by_name) {
    rows.push_back(
        {truncated(name), std::to_string(figures.dispatches), short_duration(figures.duration_ns)});
  }
  return rows;
}

std::string_view remark_on_sizes(const Activity& activity) {
  const auto is_of_rccl = [](const SampledSeries& series) {
    return series.kind == SampleKind::RunningTotal;
  };
  if (activity.calls.empty() ||
      std::any_of(activity.sampled.begin(), activity.sampled.end(), is_of_rccl)) {
    return {};
  }
  return "the database stores no sizes for RCCL's calls; rocprofiler-systems does, from ROCm 7.12";
}

std::string owner_of(const SampledSeries& series) {
  const std::string agent = series.agent.empty() ? "host" : series.agent;
  return printable(series.process.empty() ? agent : agent + ", " + series.process);
}

}  // namespace countercheck
