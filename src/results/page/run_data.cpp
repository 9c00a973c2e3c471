#include "results/page/run_data.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "results/judge/roofline.hpp"
#include "results/show/column_choice.hpp"
#include "results/show/figures.hpp"
#include "results/show/kernel_names.hpp"

namespace countercheck {
namespace {

std::size_t slowest_kernel(const RunSummary& run) {
  const auto is_shorter = [](const KernelSummary& a, const KernelSummary& b) {
    return a.figures.duration_ns < b.figures.duration_ns;
  };
  return static_cast<std::size_t>(
      std::max_element(run.kernels.begin(), run.kernels.end(), is_shorter) - run.kernels.begin());
}

std::string subject_of(const Legend& legend) {
  if (legend.origin == Origin::Own) return "Your own";
  if (legend.origin != Origin::Standard) {
    return legend.part.empty() ? "Other counters" : "Counters: " + legend.part;
  }
  return is_in_set(legend.name, "@memory") || starts_with(legend.name, "lds_")
             ? "Memory, caches and LDS"
             : "Waves and arithmetic";
}

Json columns_data(const RunOnPage& shown) {
  Json columns = Json::array();
  for (const std::size_t column : shown.columns) {
    const Legend& legend = shown.run.columns[column];
    const auto is_total = [&](const KernelSummary& kernel) {
      return kernel.figures.values[column].pooling == Pooling::Total;
    };
    const std::vector<KernelSummary>& kernels = shown.run.kernels;
    columns.push_back(
        {{"name", printable(legend.name)},
         {"isTotal", !shown.run.baseline && std::all_of(kernels.begin(), kernels.end(), is_total)},
         {"unit", unit_text(shown.run, column)},
         {"meaning", printable(legend.meaning)},
         {"formula", printable(legend.formula)},
         {"subject", subject_of(legend)},
         {"isMetric", legend.origin == Origin::Own || legend.origin == Origin::Standard}});
  }
  return columns;
}

Json left_out_data(const RunOnPage& shown) {
  const RunSummary& run = shown.run;
  const std::set<std::size_t> kept(shown.columns.begin(), shown.columns.end());
  std::map<std::string_view, std::vector<std::string>> by_reason;
  for (std::size_t column = 0; column < run.columns.size(); ++column) {
    if (kept.count(column) > 0) continue;
    by_reason[why_left_out(run, column)].push_back(printable(run.columns[column].name));
  }
  Json groups = Json::array();
  for (const auto& [reason, names] : by_reason) {
    groups.push_back({{"reason", reason}, {"names", names}});
  }
  return groups;
}

Json time_by_limit(const RunOnPage& shown) {
  std::map<Limit, std::uint64_t> times;
  for (const KernelSummary& kernel : shown.run.kernels) {
    times[kernel.verdict.limit] += kernel.figures.duration_ns;
  }
  Json parts = Json::array();
  for (const auto& [limit, time] : times) {
    if (time == 0) continue;
    parts.push_back(
        {{"limit", name_of(limit)},
         {"share", 100 * static_cast<double>(time) / static_cast<double>(shown.duration_ns)}});
  }
  return parts;
}

// By what the change of its calls adds to its total time.
std::vector<std::string> largest_changes(const RunSummary& run) {
  std::multimap<double, const KernelSummary*> by_growth;
  for (const KernelSummary& kernel : run.kernels) {
    if (!kernel.comparison || kernel.comparison->direction == Direction::Same) continue;
    const double percent = kernel.comparison->percent;
    by_growth.emplace(static_cast<double>(kernel.figures.duration_ns) * percent / (100 + percent),
                      &kernel);
  }
  std::vector<std::string> sentences;
  if (by_growth.size() < 2) return sentences;
  const auto add = [&](const char* what,
                       const std::pair<const double, const KernelSummary*>& entry) {
    constexpr std::size_t label_width = 90;
    sentences.push_back(fmt::format(
        "The largest {} is {}, in {}.", what,
        short_duration(static_cast<std::uint64_t>(std::fmin(std::abs(entry.first), 1e18))),
        short_kernel_names({entry.second->name}, label_width).front()));
  };
  if (by_growth.begin()->first < 0) add("gain", *by_growth.begin());
  if (by_growth.rbegin()->first > 0) add("loss", *by_growth.rbegin());
  return sentences;
}

// It has the roofs of the kinds of operation that take a kernel's time.
Json roofline_data(const RunOnPage& shown) {
  const RunSummary& run = shown.run;
  const auto has_operations = [](const KernelSummary& kernel) {
    return kernel.figures.clues[Clue::OperationRate].dispatches > 0;
  };
  if (run.gpu && definition_on(*find_standard_metric("flops"), run.gpu->architecture) == nullptr) {
    return {
        {"text", "There is no roofline, since this GPU does not count floating-point operations."}};
  }
  if (!run.gpu || std::none_of(run.kernels.begin(), run.kernels.end(), has_operations)) {
    return {{"text",
             "There is no roofline, since some of its counters are missing; eval --counter "
             "@roofline names them. Collect them with: countercheck run --pmc @overview @roofline "
             "-- APPLICATION"}};
  }
  if (!shown.peaks || shown.peaks->rates.empty()) {
    return {{"text", "There is no roofline, since the peaks of this GPU are not known."}};
  }
  std::map<double, std::set<std::string>> kinds;
  const auto add_roof_of = [&](const KernelFigures& figures) {
    const auto point = roofline_point(figures, *shown.peaks);
    if (point && point->kind != nullptr) {
      kinds[point->kind->gigaflops].insert(name_of_roof(*point->kind));
    }
    return point.has_value();
  };
  std::size_t without_point = 0;
  for (const std::size_t k : shown.kernels) {
    if (!add_roof_of(run.kernels[k].figures)) ++without_point;
    if (const auto& before = run.kernels[k].baseline) add_roof_of(*before);
  }
  if (without_point == shown.kernels.size()) {
    return {
        {"text",
         "There is no roofline: no kernel has both floating-point operations and memory traffic."}};
  }
  Json roofs = Json::array();
  for (const auto& [gigaflops, names] : kinds) {
    roofs.push_back({{"rate", gigaflops}, {"name", join(std::vector(names.begin(), names.end()))}});
  }
  std::string text = fmt::format(
      "The roofs are the published peaks of the {}. The slope is its memory, at {} GB/s. "
      "Operations "
      "are counted for whole waves, with their idle lanes; a packed instruction counts once.",
      name_for_people(*run.gpu), figure_text(shown.peaks->gigabytes_per_second));
  if (may_have_infinity_cache(run.gpu->architecture)) {
    text += " The Infinity Cache can lift a kernel above the slope.";
  }
  if (without_point > 0) {
    text += fmt::format(" Not drawn: {} without floating-point operations or memory traffic.",
                        pluralize(without_point, "kernel"));
  }
  return {{"text", text}, {"bandwidth", shown.peaks->gigabytes_per_second}, {"roofs", roofs}};
}

Json gone_data(const RunSummary& run) {
  Json rows = Json::array();
  for (const KernelSummary& kernel : run.only_in_baseline) {
    rows.push_back({printable(kernel.name), std::to_string(kernel.figures.dispatches),
                    time_text(kernel.figures)});
  }
  return rows;
}

Json kernels_data(const RunOnPage& shown, Sentences& sentences) {
  constexpr std::size_t label_width = 70;
  std::vector<std::string_view> names;
  names.reserve(shown.kernels.size());
  for (const std::size_t k : shown.kernels) names.push_back(shown.run.kernels[k].name);
  const std::vector<std::string> labels = short_kernel_names(names, label_width);
  Json kernels = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i) {
    kernels.push_back(kernel_data(shown.run.kernels[shown.kernels[i]], shown, sentences));
    if (labels[i] != names[i]) kernels.back()["label"] = labels[i];
  }
  return kernels;
}

}  // namespace

RunOnPage choose_for_page(const RunSummary& run, const View& view) {
  RunOnPage shown{run, total_of(run).duration_ns, run.gpu ? peaks_of(*run.gpu) : std::nullopt,
                  columns_for(run, view),
                  std::vector<std::size_t>(kernels_shown(view, run.kernels.size()))};
  std::iota(shown.kernels.begin(), shown.kernels.end(), 0);
  const std::size_t slowest = slowest_kernel(run);
  if (slowest >= shown.kernels.size() && slowest < run.kernels.size()) {
    shown.kernels.push_back(slowest);
  }
  return shown;
}

Json run_data(const RunOnPage& shown, Sentences& sentences) {
  const RunSummary& run = shown.run;
  std::vector<std::string> remarks;
  if (shown.kernels.size() < run.kernels.size()) {
    remarks.push_back(fmt::format("--top has left out {}.",
                                  pluralize(run.kernels.size() - shown.kernels.size(), "kernel")));
  }
  return {{"name", printable(run.name)},
          {"description", describe(run)},
          {"baseline", describe_baseline(run)},
          {"largestChanges", largest_changes(run)},
          {"timeByLimit", time_by_limit(shown)},
          {"columns", columns_data(shown)},
          {"marks", explain_marks(run.kernels, run.kernels.size(), shown.columns)},
          {"leftOut", left_out_data(shown)},
          {"remarks", remarks},
          {"roofline", run.kernels.empty() ? Json{{"text", ""}} : roofline_data(shown)},
          {"gone", gone_data(run)},
          {"kernels", kernels_data(shown, sentences)}};
}

}  // namespace countercheck
