#include "project/check.hpp"

#include "base/files.hpp"
#include "capi/report.hpp"
#include "check/accepted_text.hpp"
#include "project/check_files.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

// One byte more than the limit is enough to tell of it.
std::string text_up_to_limit(const char* text, size_t size) {
  return {text, std::min(size, max_input_bytes + 1)};
}

Report check_as_the_program(CheckRequest request, const countercheck_context& context) {
  request.on_failure = [](const Error& failure) { throw Error(failure); };
  Report report = check_files(request, context.preferences).report;
  if (report.files.empty()) context.preferences.log(LogLevel::Warn, std::string(nothing_to_check));
  return report;
}

}  // namespace

countercheck_status countercheck_check(const countercheck_context* context, const char* text,
                                       size_t size, const char* name, countercheck_mode mode,
                                       countercheck_report** report) {
  return create(report, nullptr, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    require(mode == COUNTERCHECK_APPEND || mode == COUNTERCHECK_REPLACE, "unknown mode");
    settings_of(*context);
    made.context = *context;
    made.mode = mode;
    Settings settings = context->for_checks;
    adjust_targets(settings, [&](Target& target) {
      target.extras.clear();  // In the SDK, a second text replaces the first.
      target.standalone = mode == COUNTERCHECK_REPLACE;
    });
    made.document = read_document(name, text_up_to_limit(text, size));
    Report findings;
    add_to_report(findings, check_parsed(made.document, settings));
    if (!has_errors(findings)) made.accepted = accepted_text(*made.document, *settings.target);
    fill_report(made, std::move(findings));
  });
}

countercheck_status countercheck_check_text(const countercheck_context* context, const char* text,
                                            size_t size, const char* name,
                                            countercheck_report** report,
                                            countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    CheckRequest request;
    request.paths = {"-"};
    request.read_standard_input = [&] {
      return NamedText{name, text_up_to_limit(text, size), !file_extension(name).empty()};
    };
    fill_report(made, check_as_the_program(request, *context));
  });
}

countercheck_status countercheck_check_files(const countercheck_context* context,
                                             const char* const* paths, countercheck_report** report,
                                             countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_INPUT, [&](countercheck_report& made) {
    require(context != nullptr && paths != nullptr);
    CheckRequest request;
    request.paths = items_of(paths);
    require(!request.paths.empty(), "there is no file to check");
    request.read_standard_input = [] { return read_named_text("-"); };
    fill_report(made, check_as_the_program(request, *context));
  });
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
    require(report->document != nullptr, "the report is not from countercheck_check");
    if (!report->accepted) throw Error(reason_in(report->report));
    made = report->context;
    made.preferences.adjust = [earlier = made.preferences.adjust, document = report->document,
                               mode = report->mode](Target& target) {
      if (earlier) earlier(target);
      target.extras.clear();
      if (mode == COUNTERCHECK_REPLACE) {
        target.table = Table(document);
      } else {
        target.extras = {document};
      }
    };
    adjust_targets(made.for_checks, made.preferences.adjust);
    adjust_targets(made.for_others, made.preferences.adjust);
  });
}
