#include <algorithm>
#include <mutex>

#include "capi/handles.hpp"
#include "driver/accepted_text.hpp"
#include "driver/check.hpp"
#include "report/json.hpp"
#include "report/text.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_diagnostic {
  const Diagnostic* finding;
  Position start;
  Position end;
};

struct countercheck_report {
  Settings settings;
  DocumentPtr document;
  Report report;
  std::vector<countercheck_diagnostic> diagnostics;
  std::optional<std::string> accepted;
  // Rendered when first asked for, since most callers want one form or none.
  mutable std::mutex rendering;
  mutable std::string text;
  mutable std::string json;
};

countercheck_status countercheck_check(const countercheck_context* context, const char* text,
                                       size_t size, const char* name, countercheck_mode mode,
                                       countercheck_report** report) {
  return create(report, nullptr, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    require(mode == COUNTERCHECK_APPEND || mode == COUNTERCHECK_REPLACE, "unknown mode");
    Target target = *context->settings.target;
    target.extras.clear();  // In the SDK, a second text replaces the first.
    target.standalone = mode == COUNTERCHECK_REPLACE;
    made.settings = context->settings;
    made.settings.target = std::make_shared<const Target>(std::move(target));
    made.document = read_document(name, std::string(text, std::min(size, max_input_bytes + 1)));
    add_to_report(made.report, check_parsed(made.document, made.settings));
    const Source& source = made.document->source;
    for (const Diagnostic& finding : made.report.files.front().diagnostics) {
      made.diagnostics.push_back({&finding, position_of(source, finding.span.begin),
                                  position_of(source, finding.span.end)});
    }
    if (count(made.report, Severity::Error) == 0) {
      made.accepted = accepted_text(*made.document, *made.settings.target);
    }
  });
}

void countercheck_report_free(countercheck_report* report) { delete report; }

size_t countercheck_report_error_count(const countercheck_report* report) {
  return report != nullptr ? count(report->report, Severity::Error) : 0;
}

size_t countercheck_report_diagnostic_count(const countercheck_report* report) {
  return report != nullptr ? report->diagnostics.size() : 0;
}

const countercheck_diagnostic* countercheck_report_diagnostic(const countercheck_report* report,
                                                              size_t index) {
  return report != nullptr ? item_at(report->diagnostics, index) : nullptr;
}

const char* countercheck_report_render(const countercheck_report* report,
                                       countercheck_format format) {
  const char* rendered = nullptr;
  guarded(nullptr, COUNTERCHECK_INTERNAL_ERROR, [&] {
    require(report != nullptr);
    require(format == COUNTERCHECK_FORMAT_TEXT || format == COUNTERCHECK_FORMAT_JSON);
    const std::lock_guard lock(report->rendering);
    const bool as_json = format == COUNTERCHECK_FORMAT_JSON;
    std::string& kept = as_json ? report->json : report->text;
    if (kept.empty()) {
      kept = as_json
                 ? render_json(report->report)
                 : render_findings(report->report, false) + render_summary(report->report, false);
    }
    rendered = kept.c_str();
  });
  return rendered;
}

const char* countercheck_report_accepted_text(const countercheck_report* report, size_t* size) {
  const bool has_text = report != nullptr && report->accepted;
  if (size != nullptr) *size = has_text ? report->accepted->size() : 0;
  return has_text ? report->accepted->c_str() : nullptr;
}

countercheck_status countercheck_context_from_report(const countercheck_report* report,
                                                     countercheck_context** context) {
  return create(context, nullptr, COUNTERCHECK_HAS_ERRORS, [&](countercheck_context& made) {
    require(report != nullptr);
    if (!report->accepted) throw Error(reason_in(report->report));
    Target target = *report->settings.target;
    if (target.standalone) {
      target.table = Table(report->document);
      target.standalone = false;
    } else {
      target.extras.push_back(report->document);
    }
    made.settings = report->settings;
    made.settings.target = std::make_shared<const Target>(std::move(target));
  });
}

const char* countercheck_diagnostic_rule(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? info(diagnostic->finding->rule).id.data() : nullptr;
}

countercheck_severity countercheck_diagnostic_severity(const countercheck_diagnostic* diagnostic) {
  if (diagnostic == nullptr) return {};
  const Severity severity = diagnostic->finding->severity;
  if (severity == Severity::Error) return COUNTERCHECK_SEVERITY_ERROR;
  return severity == Severity::Warning ? COUNTERCHECK_SEVERITY_WARNING : COUNTERCHECK_SEVERITY_NOTE;
}

const char* countercheck_diagnostic_message(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->finding->message.c_str() : nullptr;
}

const char* countercheck_diagnostic_help(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->finding->help.c_str() : nullptr;
}

const char* countercheck_diagnostic_counter(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->finding->counter.c_str() : nullptr;
}

uint32_t countercheck_diagnostic_line(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->start.line : 0;
}

uint32_t countercheck_diagnostic_column(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->start.column : 0;
}

uint32_t countercheck_diagnostic_end_line(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->end.line : 0;
}

uint32_t countercheck_diagnostic_end_column(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->end.column : 0;
}
