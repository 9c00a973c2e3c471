#include "capi/report.hpp"
#include "check/accepted_text.hpp"
#include "check/definition_files.hpp"

using namespace countercheck;
using namespace countercheck::capi;

countercheck_status countercheck_check(const countercheck_context* context, const char* text,
                                       size_t size, const char* name, countercheck_mode mode,
                                       countercheck_report** report) {
  return create(report, nullptr, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    require(mode == COUNTERCHECK_APPEND || mode == COUNTERCHECK_REPLACE, "unknown mode");
    made.context = *context;
    made.mode = mode;
    Settings settings = all_settings_of(*context);
    adjust_targets(settings, [&](Target& target) {
      target.extras.clear();  // In the SDK, a second text replaces the first.
      target.standalone = mode == COUNTERCHECK_REPLACE;
    });
    made.document = read_document(name, text_up_to_limit(text, size));
    const FileRole role = mode == COUNTERCHECK_REPLACE ? FileRole::Table : FileRole::Extra;
    Report findings = check_definition_file(made.document, role, settings);
    if (!has_errors(findings)) made.accepted = accepted_text(*made.document, *settings.target);
    fill_report(made, std::move(findings));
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
