#include "results/show/kernel_tables.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/show/column_choice.hpp"
#include "results/show/figures.hpp"
#include "results/show/kernel_names.hpp"
#include "results/show/verdict_tables.hpp"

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
  KernelTables(const RunSummary& run, const View& view, const std::vector<std::string>& names)
      : run_(run), view_(view), count_(kernels_shown(view, run.kernels.size())), names_(names) {}

  std::string render() {
    if (run_.kernels.empty()) return {};
    std::vector<std::size_t> waiting = columns_for(run_, view_);
    std::string out = waiting.empty() ? "" : "\n" + table(waiting);
    const bool shows_all = view_.has_all_columns || view_.keeps_order;
    if (!view_.keeps_order && has_chosen_counters(run_)) {
      // The second table keeps a place for a recorded counter.
      const auto recorded = std::find_if(waiting.begin(), waiting.end(), [&](std::size_t column) {
        return run_.columns[column].origin == Origin::Recorded;
      });
      if (recorded != waiting.end()) std::rotate(waiting.begin(), recorded, recorded + 1);
    }
    for (int tables = 1; !waiting.empty() && (shows_all || tables < 2); ++tables) {
      out += "\n" + table(waiting);
    }

    std::vector<std::string> remarks = explain_marks(run_.kernels, count_, shown_);
    tell_of_the_rest(remarks);
    if (!remarks.empty()) out += "\n" + join(remarks, "\n") + "\n";
    return out;
  }

 private:
  Cells cells_of(std::size_t column) const {
    const Legend& legend = run_.columns[column];
    Cells values{truncated(legend.name, 48), unit_text(run_, column)};
    Cells changes;
    for (std::size_t k = 0; k < count_; ++k) {
      values.push_back(value_text(run_, run_.kernels[k].figures, column));
      changes.push_back(value_change(run_, run_.kernels[k], column).text);
    }
    return with_changes(std::move(values), changes);
  }

  // Takes from `waiting` as many columns as fit.
  std::string table(std::vector<std::size_t>& waiting) {
    Cells names{"KERNEL", ""};
    names.insert(names.end(), names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(count_));
    std::vector<Cells> columns{std::move(names)};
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
    std::vector<std::string> zeros;
    for (const std::size_t column : columns_by_interest(run_)) {
      if (shown.count(column) > 0) continue;
      const bool is_collected_zero =
          run_.columns[column].origin == Origin::Recorded && is_zero_throughout(run_, column);
      (is_collected_zero ? zeros : hidden).push_back(truncated(run_.columns[column].name));
    }
    constexpr std::string_view zero_lead = "0 in every kernel: ";
    if (!zeros.empty()) {
      remarks.push_back(fmt::format("{}{}.", zero_lead,
                                    names_that_fit(zeros, view_.width - zero_lead.size() - 1)));
    }
    constexpr std::string_view lead = "--all or --counter shows ";
    if (!hidden.empty()) {
      remarks.push_back(
          fmt::format("{}{}.", lead, names_that_fit(hidden, view_.width - lead.size() - 1)));
    }
  }

  const RunSummary& run_;
  const View& view_;
  std::size_t count_;
  const std::vector<std::string>& names_;
  std::vector<std::size_t> shown_;
};

// Of the run's kernels, and then of those only in the baseline.
std::vector<std::string> names_for_tables(const RunSummary& run, const View& view) {
  std::vector<std::string_view> names;
  for (const auto* kernels : {&run.kernels, &run.only_in_baseline}) {
    for (const KernelSummary& kernel : *kernels) names.push_back(kernel.name);
  }
  return short_kernel_names(names, std::clamp<std::size_t>(view.width * 30 / 100, 24, 100));
}

}  // namespace

void write_kernel_tables(const ResultsOutcome& outcome, const View& view, const Sink& sink) {
  for (std::size_t i = 0; i < outcome.runs.size(); ++i) {
    const RunSummary& run = outcome.runs[i];
    sink(fmt::format("{}{}: {}\n", i == 0 ? "" : "\n", printable(run.name), describe(run)));
    if (run.baseline) sink(wrapped(describe_baseline(run), "", view.width));
    const std::vector<std::string> names = names_for_tables(run, view);
    sink(verdict_table(run, view, names));
    sink(comparison_table(run, view, names));
    sink(KernelTables(run, view, names).render());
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
