#include "results/page/kernel_data.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/judge/roofline.hpp"
#include "results/read/csv_cells.hpp"
#include "results/show/figures.hpp"

namespace countercheck {
namespace {

// Enough for the length of a bar or the place of a point.
Json rough_number(double value) {
  return std::isfinite(value)
             ? json_number(parse_number(fmt::format("{:.4g}", value)).value_or(value))
             : Json();
}

Json spread_data(const CallTimes& times) {
  return {
      {"ns", {times.least, times.lower_quartile, times.median, times.upper_quartile, times.most}},
      {"median", short_duration(times.median)},
      {"range", range_text(times)}};
}

std::string describe_launch(const KernelSummary& kernel) {
  const Footprint& footprint = kernel.verdict.footprint;
  const Calls& calls = kernel.figures.calls;
  std::vector<std::string> parts;
  if (footprint.workgroups) {
    parts.push_back(fmt::format(
        "{} workgroup{} of {} threads", figure_text(static_cast<double>(*footprint.workgroups)),
        *footprint.workgroups == 1 ? "" : "s", calls.usual_resources.workgroup));
  }
  if (footprint.registers) {
    parts.push_back(fmt::format("{} vector registers", *footprint.registers));
  }
  if (footprint.lds_bytes) {
    parts.push_back(fmt::format("{} bytes of {}LDS", figure_text(*footprint.lds_bytes),
                                calls.usual_resources.has_dynamic_lds ? "" : "static "));
  }
  if (parts.empty()) return {};
  return fmt::format(
      "{}: {}.", calls.by_grid.size() > 1 ? "The launches that take the most time" : "Its launch",
      join(parts));
}

void add_doubts_data(Json& list, const KernelFigures& figures, bool is_of_baseline,
                     const RunOnPage& shown, Sentences& sentences) {
  for (const auto& doubt : figures.doubts) {
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < shown.columns.size(); ++i) {
      if (doubt->names.count(shown.run.columns[shown.columns[i]].name) > 0) columns.push_back(i);
    }
    const bool is_mild = doubt->finding.severity == Severity::Note;
    if (is_mild && columns.empty()) continue;
    Diagnostic finding = doubt->finding;
    if (doubt->kernels.size() > 1) {  // The example and its figures may be another kernel's.
      finding.message = doubt->general;
      finding.notes.clear();
    }
    if (is_of_baseline) finding.message.insert(0, "in the baseline, ");
    // The whole of a serious one stands at the top of the kernel's view.
    const std::size_t text = sentences.place_of(full_message(finding));
    list.push_back({{"text", text},
                    {"brief", is_mild ? text : sentences.place_of(finding.message)},
                    {"columns", columns},
                    {"isMild", is_mild}});
  }
}

void add_point(Json& json, const char* key, const KernelFigures& figures, const RunOnPage& shown,
               Sentences& sentences) {
  const auto point = shown.peaks ? roofline_point(figures, *shown.peaks) : std::nullopt;
  if (!point) return;
  json[key] = {{"intensity", rough_number(point->intensity)},
               {"rate", rough_number(point->gigaflops)},
               {"roof", point->kind != nullptr ? rough_number(point->kind->gigaflops) : Json()},
               {"text", sentences.place_of(point->text)}};
}

}  // namespace

Json kernel_data(const KernelSummary& kernel, const RunOnPage& shown, Sentences& sentences) {
  const KernelFigures& figures = kernel.figures;
  const KernelVerdict& verdict = kernel.verdict;
  const Footprint& footprint = verdict.footprint;
  Json json = {
      {"name", printable(kernel.name)},
      {"calls", figures.dispatches},
      {"ns", figures.duration_ns},
      {"time", time_text(figures)},
      {"share", rough_number(100 * static_cast<double>(figures.duration_ns) /
                             static_cast<double>(shown.duration_ns))},
      {"limit", name_of(verdict.limit)},
      {"verdict", sentences.place_of(verdict.text)},
      {"facts", sentences.places_of(verdict.facts)},
      {"peaks",
       {rough_number(verdict.memory), rough_number(verdict.vector), rough_number(verdict.matrix)}},
      {"peakTexts",
       {share_text(verdict.memory, verdict.has_part_of_memory), share_text(verdict.vector),
        share_text(verdict.matrix)}},
      {"launch", sentences.places_of({footprint.text, describe_launch(kernel)})}};
  if (footprint.cap) json["cap"] = {footprint.cap->waves, footprint.cap->slots};
  if (figures.calls.times.count > 0) json["spread"] = spread_data(figures.calls.times);
  add_point(json, "point", figures, shown, sentences);
  Json doubts = Json::array();
  add_doubts_data(doubts, figures, false, shown, sentences);
  if (const auto& before = kernel.baseline) {
    if (before->calls.times.count > 0) json["oldSpread"] = spread_data(before->calls.times);
    add_point(json, "oldPoint", *before, shown, sentences);
    add_doubts_data(doubts, *before, true, shown, sentences);
  }
  if (!doubts.empty()) json["doubts"] = std::move(doubts);
  if (const auto& change = kernel.comparison) {
    json["change"] = {{"direction", name_of(change->direction)},
                      {"percent", rough_number(change->percent)},
                      {"text", time_change(kernel, shown.run).text},
                      {"remarks", sentences.places_of(change->remarks)}};
  } else if (shown.run.baseline && !kernel.baseline) {
    json["isNew"] = true;
  }
  return json;
}

Json values_data(const KernelSummary& kernel, const RunOnPage& shown, std::size_t most) {
  if (shown.columns.empty()) return {};
  std::vector<std::string> now;
  std::vector<std::string> before;
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < std::min(most, shown.columns.size()); ++i) {
    const std::size_t column = shown.columns[i];
    now.push_back(value_text(shown.run, kernel.figures, column));
    if (!kernel.baseline) continue;
    const FigureChange change = value_change(shown.run, kernel, column);
    const bool is_same = change.kind == ChangeKind::Same;
    before.push_back(is_same ? "" : value_text(shown.run, *kernel.baseline, column));
    changes.push_back(is_same || change.kind == ChangeKind::Relative ? change.text : "");
  }
  Json json = {{"now", join(now, "|")}};
  if (kernel.baseline) {
    json.update({{"before", join(before, "|")}, {"changes", join(changes, "|")}});
  }
  return json;
}

}  // namespace countercheck
