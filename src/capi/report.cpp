#include "capi/report.hpp"

#include "check/output/json.hpp"
#include "check/output/text.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

countercheck_place place_in(const Source& source, Span span, const std::string& text) {
  const Position start = position_of(source, span.begin);
  return {span.begin, span.end, start.line, start.column, text.c_str()};
}

countercheck_diagnostic handle_for(const Diagnostic& finding, const Source& source) {
  countercheck_diagnostic handle{&finding, &source, place_in(source, finding.span, finding.message),
                                 position_of(source, finding.span.end)};
  for (const Related& other : finding.related) {
    handle.related.push_back(place_in(source, other.span, other.message));
  }
  if (!finding.fix) return handle;
  for (const Edit& edit : finding.fix->edits) {
    handle.edits.push_back(place_in(source, edit.span, edit.text));
  }
  return handle;
}

}  // namespace

void countercheck::capi::fill_report(countercheck_report& handle, Report report,
                                     countercheck_report::Renderer render) {
  handle.report = std::move(report);
  for (const FileReport& file : handle.report.files) {
    for (const Diagnostic& finding : file.diagnostics) {
      handle.diagnostics.push_back(handle_for(finding, *file.source));
    }
  }
  handle.render = std::move(render);
  if (handle.render) return;
  handle.render = [&own = handle.report](countercheck_format format) -> std::optional<std::string> {
    if (format == COUNTERCHECK_FORMAT_JSON) return render_json(own);
    if (format != COUNTERCHECK_FORMAT_TEXT) return std::nullopt;
    return render_findings(own, Colour::Off) + render_summary(own, Colour::Off);
  };
}

void countercheck::capi::fill_report(countercheck_report& handle, Report report, std::string text,
                                     std::string json) {
  handle.rendered[COUNTERCHECK_FORMAT_TEXT] = text.insert(0, render_findings(report, Colour::Off));
  handle.rendered[COUNTERCHECK_FORMAT_JSON] = std::move(json);
  fill_report(handle, std::move(report));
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
  const char* text = nullptr;
  guarded(nullptr, COUNTERCHECK_INTERNAL_ERROR, [&] {
    require(report != nullptr);
    const std::lock_guard lock(report->rendering);
    std::optional<std::string>& kept = report->rendered[format];
    if (!kept) kept = report->render(format);
    require(kept.has_value(), "the report does not have this format");
    text = kept->c_str();
  });
  return text;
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
  return diagnostic != nullptr ? diagnostic->place.line : 0;
}

uint32_t countercheck_diagnostic_column(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->place.column : 0;
}

uint32_t countercheck_diagnostic_end_line(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->end.line : 0;
}

uint32_t countercheck_diagnostic_end_column(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->end.column : 0;
}

const char* countercheck_diagnostic_file(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? diagnostic->source->name.c_str() : nullptr;
}

const char* countercheck_diagnostic_note(const countercheck_diagnostic* diagnostic, size_t index) {
  return diagnostic != nullptr ? text_at(diagnostic->finding->notes, index) : nullptr;
}

const char* countercheck_diagnostic_architecture(const countercheck_diagnostic* diagnostic,
                                                 size_t index) {
  return diagnostic != nullptr ? text_at(diagnostic->finding->architectures, index) : nullptr;
}

const countercheck_place* countercheck_diagnostic_place(const countercheck_diagnostic* diagnostic) {
  return diagnostic != nullptr ? &diagnostic->place : nullptr;
}

const countercheck_place* countercheck_diagnostic_related(const countercheck_diagnostic* diagnostic,
                                                          size_t index) {
  return diagnostic != nullptr ? item_at(diagnostic->related, index) : nullptr;
}

const countercheck_place* countercheck_diagnostic_edit(const countercheck_diagnostic* diagnostic,
                                                       size_t index) {
  return diagnostic != nullptr ? item_at(diagnostic->edits, index) : nullptr;
}

const char* countercheck_diagnostic_fix(const countercheck_diagnostic* diagnostic, int* is_safe) {
  const Fix* fix =
      diagnostic != nullptr && diagnostic->finding->fix ? &*diagnostic->finding->fix : nullptr;
  if (is_safe != nullptr) *is_safe = fix != nullptr && fix->safe ? 1 : 0;
  return fix != nullptr ? fix->title.c_str() : nullptr;
}
