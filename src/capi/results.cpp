#include <deque>

#include "capi/report.hpp"
#include "check/output/text.hpp"
#include "results/show/page.hpp"
#include "results/show/result_tables.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

/// What the kernels of a report point into.
struct EvaluatedResults {
  ResultsOutcome outcome;
  std::deque<std::vector<const char*>> names{};
  std::deque<std::vector<double>> values{};
};

std::vector<countercheck_kernel> kernels_of(EvaluatedResults& evaluated) {
  std::vector<countercheck_kernel> kernels;
  for (const RunSummary& run : evaluated.outcome.runs) {
    std::vector<const char*>& names = evaluated.names.emplace_back();
    for (const Legend& column : run.columns) names.push_back(column.name.c_str());
    for (const KernelSummary& kernel : run.kernels) {
      std::vector<double>& values = evaluated.values.emplace_back();
      for (const PooledValue& value : kernel.figures.values) values.push_back(value.value);
      kernels.push_back({run.name.c_str(), kernel.name.c_str(), kernel.figures.dispatches,
                         kernel.figures.duration_ns, values.size(), names.data(), values.data()});
    }
  }
  return kernels;
}

std::optional<std::string> render_results(const ResultsOutcome& outcome, countercheck_format format,
                                          bool keeps_order) {
  std::string text;
  const Sink sink = [&](std::string_view piece) { text += piece; };
  View view;
  view.keeps_order = keeps_order;
  if (format == COUNTERCHECK_FORMAT_TEXT) {
    view.kernels = usual_kernels;
    sink(render_findings(outcome.report, Colour::Off));
    if (has_something_to_show(outcome)) write_kernel_tables(outcome, view, sink);
  } else if (format == COUNTERCHECK_FORMAT_JSON) {
    write_results_as_json(outcome, std::nullopt, sink);
  } else if (format == COUNTERCHECK_FORMAT_CSV) {
    write_csv(outcome.results, outcome.columns, sink);
  } else if (format == COUNTERCHECK_FORMAT_HTML) {
    write_page(outcome, view, sink);
  } else if (format == COUNTERCHECK_FORMAT_TRACE) {
    write_trace(outcome.results, outcome.columns, {}, sink);
  } else {
    return std::nullopt;
  }
  return text;
}

}  // namespace

countercheck_status countercheck_evaluate_results(const countercheck_context* context,
                                                  const countercheck_results_request* request,
                                                  countercheck_report** report,
                                                  countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_INPUT, [&](countercheck_report& made) {
    require(context != nullptr && request != nullptr);
    require(request->size >= sizeof *request, "the request's size is not set");
    const auto text_of = [](const char* text) { return text != nullptr ? text : ""; };
    const ResultsRequest wanted{
        {items_of(request->paths), text_of(request->run), text_of(request->kernel),
         request->is_one_run != 0},
        column_requests(items_of(request->counters), items_of(request->expressions)),
        items_of(request->baseline)};
    require(!wanted.results.paths.empty(), "there are no results to read");
    const auto evaluated = std::make_shared<EvaluatedResults>(
        EvaluatedResults{evaluate_results(wanted, settings_of(*context))});
    made.kernels = kernels_of(*evaluated);
    fill_report(made, evaluated->outcome.report,
                [evaluated, keeps_order = !wanted.columns.empty()](countercheck_format format) {
                  return render_results(evaluated->outcome, format, keeps_order);
                });
  });
}

const countercheck_kernel* countercheck_report_kernel(const countercheck_report* report,
                                                      size_t index) {
  return report != nullptr ? item_at(report->kernels, index) : nullptr;
}
