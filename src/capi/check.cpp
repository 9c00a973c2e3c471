#include "driver/check.hpp"

#include "capi/report.hpp"
#include "driver/accepted_text.hpp"
#include "driver/check_files.hpp"
#include "support/files.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

// One byte more than the limit is enough to tell of it.
std::string text_up_to_limit(const char* text, size_t size) {
  return {text, std::min(size, max_input_bytes + 1)};
}

std::shared_ptr<const Target> as_the_sdk_loads(Target target, countercheck_mode mode) {
  target.extras.clear();  // A second text replaces the first.
  target.standalone = mode == COUNTERCHECK_REPLACE;
  return std::make_shared<const Target>(std::move(target));
}

}  // namespace

countercheck_status countercheck_check(const countercheck_context* context, const char* text,
                                       size_t size, const char* name, countercheck_mode mode,
                                       countercheck_report** report) {
  return create(report, nullptr, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    require(mode == COUNTERCHECK_APPEND || mode == COUNTERCHECK_REPLACE, "unknown mode");
    made.context = *context;
    Settings& settings = made.context.settings;
    settings.target = as_the_sdk_loads(*settings.target, mode);
    for (auto& other : settings.other_targets) other = as_the_sdk_loads(*other, mode);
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
    const Settings settings = as_for_program(*context);
    const Checked checked =
        check_text({name, text_up_to_limit(text, size), !file_extension(name).empty()}, settings);
    Report findings;
    add_to_report(findings, checked);
    add_job_files(findings, checked.job_files);
    check_extras(findings, settings);
    fill_report(made, std::move(findings));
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
    request.on_failure = [](const Error& failure) { throw Error(failure); };
    fill_report(made, check_files(request, context->preferences).report);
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
    const auto with_document = [&](Target target) {
      if (target.standalone) {
        target.table = Table(report->document);
        target.standalone = false;
      } else {
        target.extras.push_back(report->document);
      }
      return std::make_shared<const Target>(std::move(target));
    };
    made = report->context;
    made.settings.target = with_document(*made.settings.target);
    for (auto& other : made.settings.other_targets) other = with_document(*other);
  });
}
