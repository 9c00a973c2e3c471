#include "results/show/result_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/output/json_parts.hpp"
#include "results/show/json_stream.hpp"

namespace countercheck {
namespace {

constexpr std::size_t rows_per_write = 1000;

/// Every column's name once, and for each timeline, the place of each of its columns among them.
struct Heading {
  std::vector<std::string> names;
  std::vector<std::vector<std::size_t>> places;
};

Heading heading_of(const Columns& columns) {
  Heading heading;
  std::map<std::string, std::size_t> known;
  for (const auto& own : columns) {
    auto& places = heading.places.emplace_back();
    for (const Column& column : *own) {
      places.push_back(known.emplace(column.legend.name, known.size()).first->second);
      if (places.back() == heading.names.size()) heading.names.push_back(column.legend.name);
    }
  }
  return heading;
}

// A spreadsheet would run text that starts like a formula.
std::string csv_text(std::string_view text) {
  const std::string shown = printable(text);
  std::string cell =
      !trim(shown).empty() && contains("=+-@", trim(shown).substr(0, 1)) ? "\"'" : "\"";
  for (const char c : shown) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::vector<std::string> names_with(bool Recipe::*mark, const std::vector<Column>& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) {
    if (column.recipe.*mark) names.push_back(column.legend.name);
  }
  return names;
}

std::string number_or_nothing(std::uint64_t number) {
  return number > 0 ? std::to_string(number) : "";
}

Json number_or_null(std::uint64_t number) { return number > 0 ? Json(number) : Json(); }

Json figure_or_null(Resources::Figure figure) {
  return figure == Resources::unknown ? Json() : Json(figure);
}

Json figures_as_json(const KernelFigures& figures, const std::vector<Legend>& columns) {
  Json json = {{"dispatches", figures.dispatches},
               {"duration_ns", number_or_null(figures.duration_ns)},
               {"median_ns", number_or_null(figures.calls.times.median)},
               {"min_ns", number_or_null(figures.calls.times.least)},
               {"max_ns", number_or_null(figures.calls.times.most)},
               {"values", Json::object()},
               {"totals", Json::array()},
               {"means", Json::array()},
               {"from_different_passes", Json::array()},
               {"incomplete", Json::array()}};
  if (has_partial_time(figures)) json["incomplete"].push_back("duration_ns");
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const PooledValue& value = figures.values[i];
    const std::string& name = columns[i].name;
    if (value.dispatches == 0) continue;
    append_new_key(json["values"], name, json_number(value.value));
    if (value.pooling == Pooling::Total) json["totals"].push_back(name);
    if (rests_on_mean(value)) json["means"].push_back(name);
    if (value.mixes_passes) json["from_different_passes"].push_back(name);
    if (value.dispatches < figures.dispatches) json["incomplete"].push_back(name);
  }
  return json;
}

Json kernel_as_json(const KernelSummary& kernel, const RunSummary& run) {
  Json json = {{"run", run.name}, {"kernel", kernel.name}};
  json.update(figures_as_json(kernel.figures, run.columns));
  return json;
}

template <typename Number>
Json value_or_null(const std::optional<Number>& value) {
  return value ? Json(*value) : Json();
}

void add_verdict(Json& json, const KernelVerdict& verdict) {
  const Footprint& footprint = verdict.footprint;
  json["workgroups"] = value_or_null(footprint.workgroups);
  json["vgprs"] = value_or_null(footprint.registers);
  json["lds_bytes"] = value_or_null(footprint.lds_bytes);
  json["scratch_bytes"] = value_or_null(footprint.scratch_bytes);
  json["max_waves_per_simd"] = footprint.cap ? Json(footprint.cap->waves) : Json();
  json["occupancy_text"] = json_text_or_null(footprint.text);
  json["verdict"] = {{"limit", name_of(verdict.limit)},
                     {"text", verdict.text},
                     {"shares",
                      {{"memory", json_number(verdict.memory)},
                       {"vector", json_number(verdict.vector)},
                       {"matrix", json_number(verdict.matrix)}}},
                     {"facts", verdict.facts}};
}

Json comparison_as_json(const std::optional<CallComparison>& comparison) {
  if (!comparison) return {};
  return {{"percent", comparison->percent},
          {"direction", name_of(comparison->direction)},
          {"remarks", comparison->remarks}};
}

Json series_as_json(const SampledSeries& series, const std::string& run) {
  const SampleTotals totals = totals_of(series);
  return {{"run", run},
          {"name", series.name},
          {"process", json_text_or_null(series.process)},
          {"agent", json_text_or_null(series.agent)},
          {"unit", series.unit},
          {"points", series.points.size()},
          {"total", json_number(totals.total)},
          {"mean", json_number(totals.mean)},
          {"highest", json_number(totals.highest)}};
}

void add_summaries(Json& json, const ResultsOutcome& outcome,
                   std::optional<std::size_t> most_kernels) {
  Json kernels = Json::array();
  Json gone = Json::array();
  Json series = Json::array();
  std::map<std::string, std::string> units;
  for (const RunSummary& run : outcome.runs) {
    for (std::size_t k = 0; k < std::min(run.kernels.size(), most_kernels.value_or(SIZE_MAX));
         ++k) {
      const KernelSummary& kernel = run.kernels[k];
      kernels.push_back(kernel_as_json(kernel, run));
      add_verdict(kernels.back(), kernel.verdict);
      if (run.baseline) {
        kernels.back()["change"] = comparison_as_json(kernel.comparison);
        kernels.back()["baseline"] =
            kernel.baseline ? figures_as_json(*kernel.baseline, run.columns) : Json();
      }
    }
    for (const KernelSummary& kernel : run.only_in_baseline) {
      gone.push_back(kernel_as_json(kernel, run));
    }
    for (const Legend& column : run.columns) {
      if (!column.unit.empty()) units.emplace(column.name, column.unit);
    }
  }
  for (const Run& run : outcome.results.runs) {
    for (const SampledSeries& one : run.activity.sampled) {
      series.push_back(series_as_json(one, run.name));
    }
  }
  json["units"] = units;
  json["kernels"] = std::move(kernels);
  if (!gone.empty()) json["only_in_baseline"] = std::move(gone);
  if (!series.empty()) json["series"] = std::move(series);
}

}  // namespace

void write_csv(const Results& results, const Columns& columns, const Sink& sink) {
  const Heading heading = heading_of(columns);
  std::string out = "Process,Agent_Id,Dispatch_Id,Kernel_Name";
  for (const std::string& name : heading.names) out += "," + csv_text(name);
  out += ",From_Different_Passes,Start_Timestamp,End_Timestamp,Duration_ns,Grid_Size,Run";
  const bool has_means = std::any_of(columns.begin(), columns.end(), [](const auto& own) {
    return !names_with(&Recipe::has_mean_clock, *own).empty();
  });
  out += has_means ? ",Means\n" : "\n";
  std::vector<std::string> kernels(results.kernels.size());
  std::vector<double> scratch;
  for (std::size_t t = 0; t < columns.size(); ++t) {
    const Timeline& timeline = results.timelines[t];
    const std::vector<Column>& own = *columns[t];
    const std::string lead = csv_text(timeline.process) + "," + csv_text(timeline.agent);
    const std::string mixed = csv_text(join(names_with(&Recipe::mixes_passes, own), " "));
    std::string tail = csv_text(results.runs[timeline.run].name);
    if (has_means) tail += "," + csv_text(join(names_with(&Recipe::has_mean_clock, own), " "));
    std::vector<double> values(heading.names.size(), no_value);
    for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
      const auto& [id, start, end, grid, kernel, resources] = timeline.dispatches[i];
      if (kernels[kernel].empty()) kernels[kernel] = csv_text(results.kernels[kernel]);
      for (std::size_t c = 0; c < own.size(); ++c) {
        values[heading.places[t][c]] = value_of(own[c].recipe, timeline.series, i, scratch);
      }
      out += fmt::format("{},{},{}", lead, id, kernels[kernel]);
      for (const double value : values) out += std::isnan(value) ? "," : fmt::format(",{}", value);
      out += fmt::format(",{},{},{},{},{},{}\n", mixed, number_or_nothing(start),
                         number_or_nothing(start > 0 ? end : 0),
                         end > 0 ? std::to_string(end - start) : "", number_or_nothing(grid), tail);
      if (i % rows_per_write == 0) sink(std::exchange(out, {}));
    }
  }
  sink(out);
}

std::string summary_as_json(const ResultsOutcome& outcome,
                            std::optional<std::size_t> most_kernels) {
  Json json = report_as_json(outcome.report);
  add_summaries(json, outcome, most_kernels);
  return json_document(json);
}

void write_results_as_json(const ResultsOutcome& outcome, std::optional<std::size_t> most_kernels,
                           const Sink& sink) {
  Json head = report_as_json(outcome.report);
  add_summaries(head, outcome, most_kernels);
  JsonArrayStream rows(std::move(head), "rows", sink);
  std::vector<double> scratch;
  for (std::size_t t = 0; t < outcome.columns.size(); ++t) {
    const Timeline& timeline = outcome.results.timelines[t];
    const std::vector<Column>& columns = *outcome.columns[t];
    Json row = {{"dispatch", 0},
                {"kernel", ""},
                {"process", json_text_or_null(timeline.process)},
                {"agent", timeline.agent},
                {"values", Json::object()},
                {"from_different_passes", names_with(&Recipe::mixes_passes, columns)},
                {"means", names_with(&Recipe::has_mean_clock, columns)},
                {"run", outcome.results.runs[timeline.run].name}};
    for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
      const auto& [id, start, end, grid, kernel, resources] = timeline.dispatches[i];
      row["dispatch"] = id;
      row["kernel"] = outcome.results.kernels[kernel];
      row["start"] = number_or_null(start);
      row["end"] = number_or_null(start > 0 ? end : 0);
      row["duration_ns"] = end > 0 ? Json(end - start) : Json();
      row["grid_size"] = number_or_null(grid);
      row["workgroup_size"] = figure_or_null(resources.workgroup);
      row["arch_vgprs"] = figure_or_null(resources.vgprs);
      row["accum_vgprs"] = figure_or_null(resources.accum_vgprs);
      row["lds_bytes"] = figure_or_null(resources.lds_bytes);
      row["scratch_bytes"] = figure_or_null(resources.scratch_bytes);
      Json& values = row["values"];
      values.clear();
      for (const Column& column : columns) {
        const double value = value_of(column.recipe, timeline.series, i, scratch);
        if (!std::isnan(value)) append_new_key(values, column.legend.name, json_number(value));
      }
      rows.add(row);
    }
  }
  rows.finish();
}

}  // namespace countercheck
