#include <algorithm>
#include <cstddef>
#include <cstring>
#include <deque>

#include "capi/report.hpp"
#include "check/output/text.hpp"
#include "results/page/page.hpp"
#include "results/show/kernel_tables.hpp"
#include "results/show/result_tables.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

/// What the kernels of a report point into.
struct EvaluatedResults {
  ResultsOutcome outcome;
  std::deque<std::vector<const char*>> texts{};
  std::deque<std::vector<double>> values{};
};

void add_judgements(countercheck_kernel& out, const KernelSummary& kernel,
                    EvaluatedResults& evaluated) {
  const auto list_of = [&](const std::vector<std::string>& sentences) {
    std::vector<const char*>& list = evaluated.texts.emplace_back();
    for (const std::string& sentence : sentences) list.push_back(sentence.c_str());
    list.push_back(nullptr);
    return list.data();
  };
  const KernelVerdict& verdict = kernel.verdict;
  out.limit = name_of(verdict.limit).data();
  out.verdict = verdict.text.c_str();
  out.facts = list_of(verdict.facts);
  out.memory_share = verdict.memory;
  out.vector_share = verdict.vector;
  out.matrix_share = verdict.matrix;
  out.max_waves_per_simd = verdict.footprint.cap ? verdict.footprint.cap->waves : 0;
  out.direction = kernel.comparison ? name_of(kernel.comparison->direction).data() : nullptr;
  out.change_percent = kernel.comparison ? kernel.comparison->percent : no_value;
  out.remarks = kernel.comparison ? list_of(kernel.comparison->remarks) : list_of({});
}

std::vector<countercheck_kernel> kernels_of(EvaluatedResults& evaluated) {
  std::vector<countercheck_kernel> kernels;
  for (const RunSummary& run : evaluated.outcome.runs) {
    std::vector<const char*>& names = evaluated.texts.emplace_back();
    for (const Legend& column : run.columns) names.push_back(column.name.c_str());
    for (const KernelSummary& kernel : run.kernels) {
      const KernelFigures& figures = kernel.figures;
      std::vector<double>& values = evaluated.values.emplace_back();
      for (const PooledValue& value : figures.values) values.push_back(value.value);
      countercheck_kernel& out = kernels.emplace_back();
      out.run = run.name.c_str();
      out.name = kernel.name.c_str();
      out.dispatches = figures.dispatches;
      out.duration_ns = figures.duration_ns;
      out.value_count = values.size();
      out.value_names = names.data();
      out.values = values.data();
      out.median_ns = figures.calls.times.median;
      out.min_ns = figures.calls.times.least;
      out.max_ns = figures.calls.times.most;
      add_judgements(out, kernel, evaluated);
    }
  }
  return kernels;
}

// A program that was built with an earlier header passes a shorter struct.
countercheck_results_request whole_request(const countercheck_results_request& given) {
  require(given.size >= offsetof(countercheck_results_request, renames),
          "the request's size is not set");
  countercheck_results_request whole{};
  std::memcpy(&whole, &given, std::min(given.size, sizeof whole));
  return whole;
}

ResultsRequest results_request(const countercheck_results_request& request) {
  const auto text_of = [](const char* text) { return text != nullptr ? text : ""; };
  ResultsRequest wanted{{items_of(request.paths), text_of(request.run), text_of(request.kernel),
                         request.is_one_run != 0},
                        column_requests(items_of(request.counters), items_of(request.expressions)),
                        items_of(request.baseline)};
  require(!wanted.results.paths.empty(), "there are no results to read");
  wanted.results.skipped_calls = request.skip;
  wanted.renames = items_of(request.renames);
  if (request.should_stop == nullptr) return wanted;
  wanted.progress = [request](const std::string&, std::size_t) {
    if (request.should_stop(request.user_data) != 0) throw Stopped();
  };
  return wanted;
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
  } else if (format == COUNTERCHECK_FORMAT_JSON_WITHOUT_ROWS) {
    sink(summary_as_json(outcome, std::nullopt));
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
    const ResultsRequest wanted = results_request(whole_request(*request));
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
