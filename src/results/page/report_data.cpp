#include "results/page/report_data.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/catalog/thresholds.hpp"
#include "results/page/heat_maps.hpp"
#include "results/page/run_data.hpp"
#include "results/page/series_data.hpp"

namespace countercheck {
namespace {

Json notes_data(const ResultsOutcome& outcome) {
  Json notes = Json::array();
  for (const FileReport& file : outcome.report.files) {
    // A finding on an argument is about its text, such as the path of a run.
    const Source& source = *file.source;
    const std::string& about = starts_with(source.name, "<") ? source.text : source.name;
    for (const Diagnostic& finding : file.diagnostics) {
      notes.push_back({{"severity", name_of(finding.severity)},
                       {"about", truncated(about, 200)},
                       {"text", full_message(finding)},
                       {"isOnValues", finding.rule == Rule::ImplausibleValue}});
    }
  }
  for (const std::string& warning : outcome.warnings) {
    notes.push_back(
        {{"severity", "warning"}, {"about", ""}, {"text", warning}, {"isOnValues", false}});
  }
  return notes;
}

struct KernelOnPage {
  std::size_t run;
  std::size_t place;  ///< Among those of its run on the page.
  const KernelSummary* summary;
};

std::vector<KernelOnPage> longest_first(const std::vector<RunOnPage>& runs) {
  std::vector<KernelOnPage> kernels;
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for (std::size_t i = 0; i < runs[r].kernels.size(); ++i) {
      kernels.push_back({r, i, &runs[r].run.kernels[runs[r].kernels[i]]});
    }
  }
  std::stable_sort(kernels.begin(), kernels.end(),
                   [](const KernelOnPage& a, const KernelOnPage& b) {
                     return a.summary->figures.duration_ns > b.summary->figures.duration_ns;
                   });
  return kernels;
}

// Even a page that is too large has the details of so many.
constexpr std::size_t kernels_always_whole = 20;

// Sets a key of the kernels for as long as `room` lasts. Each that goes without is marked.
template <typename Make>
void set_while_room(Json& runs, const std::vector<KernelOnPage>& kernels, const char* key,
                    std::size_t& room, Make make) {
  constexpr std::size_t for_the_key = 12;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    Json part = make(kernels[i]);
    Json& kernel = runs[kernels[i].run]["kernels"][kernels[i].place];
    const Json old = kernel.value(key, Json());
    if (part.empty() || part == old) continue;
    room -= std::min(room, json_line(part).size() + for_the_key - json_line(old).size());
    if (room > 0 || i < kernels_always_whole) {
      kernel[key] = std::move(part);
    } else {
      kernel["isCut"] = true;
    }
  }
}

void tell_of_cut_kernels(Json& run) {
  const Json& kernels = run["kernels"];
  const auto count = std::count_if(kernels.begin(), kernels.end(),
                                   [](const Json& kernel) { return kernel.contains("isCut"); });
  if (count == 0) return;
  run["remarks"].push_back(
      fmt::format("To keep this page small, the shortest {} lack some values or heat maps. A page "
                  "made with --kernel has them.",
                  pluralize(static_cast<std::size_t>(count), "kernel")));
}

}  // namespace

Json report_data(const ResultsOutcome& outcome, const View& view, std::size_t most_bytes) {
  Sentences sentences;
  std::vector<RunOnPage> shown;
  Json runs = Json::array();
  for (std::size_t i = 0; i < outcome.runs.size(); ++i) {
    const RunSummary& run = outcome.runs[i];
    shown.push_back(choose_for_page(run, view));
    runs.push_back(run_data(shown.back(), sentences));
    const Activity& activity = outcome.results.runs[run.run].activity;
    if (ends_its_run(outcome.runs, i) && !is_empty(activity)) {
      runs.back()["activity"] = activity_data(activity);
    }
  }
  Json report = {
      {"version", COUNTERCHECK_VERSION}, {"busyPercent", value_of(Threshold::BusyPercent)},
      {"sortKey", view.sort_key},        {"selection", describe_selection(outcome.choice)},
      {"notes", notes_data(outcome)},    {"sentences", sentences.all()},
      {"runs", std::move(runs)}};
  const std::vector<KernelOnPage> kernels = longest_first(shown);
  constexpr std::size_t for_the_mark = 13;
  std::size_t room = most_bytes - std::min(most_bytes, as_script_text(report).size() +
                                                           for_the_mark * kernels.size());
  // First every kernel gets the most telling columns, so that all can be sorted by them.
  constexpr std::size_t telling_columns = 12;
  for (const std::size_t most : {telling_columns, SIZE_MAX}) {
    set_while_room(report["runs"], kernels, "values", room, [&](const KernelOnPage& kernel) {
      return values_data(*kernel.summary, shown[kernel.run], most);
    });
  }
  set_while_room(report["runs"], kernels, "maps", room,
                 [](const KernelOnPage& kernel) { return heat_maps_data(*kernel.summary); });
  for (Json& run : report["runs"]) tell_of_cut_kernels(run);
  return report;
}

std::string describe_selection(const ResultsChoice& choice) {
  std::vector<std::string> sentences;
  if (!choice.kernel_pattern.empty()) {
    sentences.push_back(fmt::format(
        "This is only of the kernels that match {}; the shares of time are among those.",
        quote(choice.kernel_pattern)));
  }
  if (choice.skipped_calls > 0) {
    sentences.push_back(fmt::format(
        "Each kernel's first {} left out as warm-up.",
        choice.skipped_calls == 1 ? "call is" : fmt::format("{} calls are", choice.skipped_calls)));
  }
  return join(sentences, " ");
}

std::string as_script_text(const Json& json) {
  std::string text;
  for (const char c : json_line(json)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace countercheck
