#include "project/check_files.hpp"

#include "capi/report.hpp"

using namespace countercheck;
using namespace countercheck::capi;

namespace {

Report check_as_the_program(CheckRequest request, const countercheck_context& context) {
  request.on_failure = [](const Error& failure) { throw Error(failure); };
  Report report = check_files(request, context.preferences);
  if (report.files.empty()) context.preferences.log(LogLevel::Warn, std::string(nothing_to_check));
  return report;
}

}  // namespace

countercheck_status countercheck_check_text(const countercheck_context* context, const char* text,
                                            size_t size, const char* name,
                                            countercheck_report** report,
                                            countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && text != nullptr && name != nullptr);
    CheckRequest request;
    request.standard_input =
        NamedText{name, text_up_to_limit(text, size), !file_extension(name).empty()};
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
    fill_report(made, check_as_the_program(request, *context));
  });
}

countercheck_status countercheck_check_names(const countercheck_context* context,
                                             const char* const* names, countercheck_report** report,
                                             countercheck_error** error) {
  return create(report, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_report& made) {
    require(context != nullptr && names != nullptr);
    CheckRequest request;
    request.passes = {items_of(names)};
    require(!request.passes.front().empty(), "there is no name to check");
    fill_report(made, check_as_the_program(request, *context));
  });
}
