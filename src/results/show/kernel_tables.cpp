#include "results/show/kernel_tables.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/show/column_choice.hpp"
#include "results/show/figures.hpp"
#include "results/show/kernel_names.hpp"

namespace countercheck {
namespace {

constexpr std::size_t column_gap = 2;

/// One column of a table: its name, its unit, and a cell for each kernel.
using Cells = std::vector<std::string>;

std::size_t width_of(const Cells& cells) {
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, display_width(cell));
  return width + column_gap;
}

std::string share_bar(double share) {
  constexpr const char* eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  constexpr long cells = 8;
  std::string bar;
  for (long cell = 0; cell < cells; ++cell) {
    bar += eighths[std::clamp(std::lround(share * 8 * cells) - 8 * cell, 0L, 8L)];
  }
  return fmt::format("{:3.0f}% {}", 100 * share, bar);
}

// Keeps the values in line, though their changes differ in length.
Cells with_changes(Cells values, const Cells& changes) {
  const std::size_t width = width_of(changes) + 1;
  for (std::size_t i = 0; i < changes.size() && width > column_gap + 1; ++i) {
    values[i + 2] +=
        fmt::format("{:<{}}", changes[i].empty() ? "" : " (" + changes[i] + ")", width);
  }
  return values;
}

std::string names_that_fit(const std::vector<std::string>& names, std::size_t width) {
  std::size_t count = names.size();
  for (count = std::min(count, width);
       count > 1 && display_width(in_prose(names, count)) > width;) {
    --count;
  }
  return in_prose(names, count);
}

class KernelTables {
 public:
  KernelTables(const RunSummary& run, const View& view)
      : run_(run), view_(view), count_(kernels_shown(view, run.kernels.size())) {
    std::vector<std::string_view> names;
    for (const auto* kernels : {&run.kernels, &run.only_in_baseline}) {
      for (const KernelSummary& kernel : *kernels) names.push_back(kernel.name);
    }
    names_ = short_kernel_names(names, std::clamp<std::size_t>(view.width * 36 / 100, 24, 100));
  }

  std::string render() {
    if (run_.kernels.empty()) return gone_kernels();
    std::vector<std::size_t> waiting = first_order();
    std::string out = "\n" + table(time_columns(), waiting);
    const bool shows_all = view_.has_all_columns || view_.keeps_order;
    if (!view_.keeps_order) {
      // The second table keeps a place for a recorded counter.
      const auto recorded = std::find_if(waiting.begin(), waiting.end(), [&](std::size_t column) {
        return run_.columns[column].origin == Origin::Recorded;
      });
      if (recorded != waiting.end()) std::rotate(waiting.begin(), recorded, recorded + 1);
    }
    for (int tables = 1; !waiting.empty() && (shows_all || tables < 2); ++tables) {
      out += "\n" + table({}, waiting);
    }

    std::vector<std::string> remarks = explain_marks(run_.kernels, count_, shown_);
    tell_of_the_rest(remarks);
    if (!remarks.empty()) out += "\n" + join(remarks, "\n") + "\n";
    return out + gone_kernels();
  }

 private:
  std::vector<std::size_t> first_order() const {
    std::vector<std::size_t> order = columns_by_interest(run_);
    if (view_.keeps_order) {
      std::sort(order.begin(), order.end());
      return order;
    }
    const auto is_key = [&](std::size_t column) {
      return run_.columns[column].name == view_.sort_key;
    };
    const auto is_hidden = [&](std::size_t column) {
      return !view_.has_all_columns && !is_key(column) && is_repetition(run_, column);
    };
    order.erase(std::remove_if(order.begin(), order.end(), is_hidden), order.end());
    std::stable_partition(order.begin(), order.end(), is_key);
    return order;
  }

  std::vector<Cells> time_columns() const {
    const auto total = static_cast<double>(total_of(run_).duration_ns);
    Cells calls{"CALLS", ""};
    Cells times{"TIME", ""};
    Cells shares{"SHARE        ", ""};
    Cells call_changes;
    Cells time_changes;
    for (std::size_t k = 0; k < count_; ++k) {
      const KernelSummary& kernel = run_.kernels[k];
      const std::size_t dispatches = kernel.figures.dispatches;
      const std::uint64_t duration = kernel.figures.duration_ns;
      calls.push_back(std::to_string(dispatches));
      times.push_back(time_text(kernel.figures));
      shares.push_back(share_bar(static_cast<double>(duration) / std::max(total, 1.0)));
      time_changes.push_back(time_change(kernel, run_).text);
      const bool differs = kernel.baseline && kernel.baseline->dispatches != dispatches;
      call_changes.push_back(differs      ? fmt::format("was {}", kernel.baseline->dispatches)
                             : total == 0 ? time_changes.back()
                                          : "");
    }
    if (total == 0) return {with_changes(calls, call_changes)};
    return {with_changes(calls, call_changes), with_changes(times, time_changes), shares};
  }

  Cells cells_of(std::size_t column) const {
    const Legend& legend = run_.columns[column];
    Cells values{truncated(legend.name, 48), unit_text(legend, run_)};
    Cells changes;
    for (std::size_t k = 0; k < count_; ++k) {
      values.push_back(value_text(run_.kernels[k].figures, column));
      changes.push_back(value_change(run_.kernels[k], column, legend).text);
    }
    return with_changes(std::move(values), changes);
  }

  // Takes from `waiting` as many columns as fit.
  std::string table(std::vector<Cells> columns, std::vector<std::size_t>& waiting) {
    Cells names{"KERNEL", ""};
    names.insert(names.end(), names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(count_));
    columns.insert(columns.begin(), std::move(names));
    std::size_t width = 0;
    for (const Cells& cells : columns) width += width_of(cells);
    auto next = waiting.begin();
    for (; next != waiting.end(); ++next) {
      Cells cells = cells_of(*next);
      width += width_of(cells);
      if (width > view_.width + column_gap && columns.size() > 1) break;
      columns.push_back(std::move(cells));
      shown_.push_back(*next);
    }
    waiting.erase(waiting.begin(), next);

    TableRows rows(count_ + 2);
    for (const Cells& cells : columns) {
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(cells[i]);
    }
    if (join(rows[1], "").empty()) rows.erase(rows.begin() + 1);
    return aligned(rows, {}, 1);
  }

  void tell_of_the_rest(std::vector<std::string>& remarks) const {
    if (count_ < run_.kernels.size()) {
      std::uint64_t rest = 0;
      for (std::size_t k = count_; k < run_.kernels.size(); ++k) {
        rest += run_.kernels[k].figures.duration_ns;
      }
      remarks.push_back(fmt::format("--all also shows {}{}.",
                                    pluralize(run_.kernels.size() - count_, "more kernel"),
                                    rest > 0 ? ", which took " + short_duration(rest) : ""));
    }
    const std::set<std::size_t> shown(shown_.begin(), shown_.end());
    std::vector<std::string> hidden;
    for (const std::size_t column : columns_by_interest(run_)) {
      if (shown.count(column) == 0) hidden.push_back(truncated(run_.columns[column].name));
    }
    constexpr std::string_view lead = "--all or --counter shows ";
    if (!hidden.empty()) {
      remarks.push_back(
          fmt::format("{}{}.", lead, names_that_fit(hidden, view_.width - lead.size() - 1)));
    }
  }

  std::string gone_kernels() const {
    const std::vector<KernelSummary>& gone = run_.only_in_baseline;
    if (gone.empty()) return {};
    TableRows rows{{"ONLY IN THE BASELINE", "CALLS", "TIME"}};
    const std::size_t count = kernels_shown(view_, gone.size());
    for (std::size_t k = 0; k < count; ++k) {
      const KernelFigures& figures = gone[k].figures;
      rows.push_back({names_[run_.kernels.size() + k], std::to_string(figures.dispatches),
                      time_text(figures)});
    }
    if (count < gone.size()) rows.push_back({fmt::format("and {} more", gone.size() - count)});
    return "\n" + aligned(rows, {}, 1);
  }

  const RunSummary& run_;
  const View& view_;
  std::size_t count_;
  std::vector<std::string> names_;  // Of the run's kernels, and then of those only in the baseline.
  std::vector<std::size_t> shown_;
};

}  // namespace

void write_kernel_tables(const ResultsOutcome& outcome, const View& view, const Sink& sink) {
  for (std::size_t i = 0; i < outcome.runs.size(); ++i) {
    const RunSummary& run = outcome.runs[i];
    sink(fmt::format("{}{}: {}\n", i == 0 ? "" : "\n", printable(run.name), describe(run)));
    if (run.baseline_name) sink(describe_baseline(run) + "\n");
    sink(KernelTables(run, view).render());
    if (!ends_its_run(outcome.runs, i)) continue;
    const Activity& activity = outcome.results.runs[run.run].activity;
    if (!activity.sampled.empty()) sink("\n" + aligned(sampled_rows(activity), {}, 3));
    if (!activity.calls.empty()) sink("\n" + aligned(rccl_rows(activity), {}, 1));
    if (const auto remark = remark_on_sizes(activity); !remark.empty()) {
      sink(fmt::format("\nNote: {}.\n", remark));
    }
  }
}

}  // namespace countercheck
