#include "convert/convert.hpp"

#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck::cli {

namespace {

std::string verdict_on(const std::string& text, const Settings& settings) {
  Target target = *settings.target;

  const Checked checked =
      check_text("<result>", text,
                 {std::make_shared<const Target>(target), settings.severities, Purpose::Run});
  const std::size_t errors = count(checked.file.diagnostics, Severity::Error);
  return errors == 0
             ? ""
             : "; the result has " + pluralize(errors, "error") + ": run countercheck on it";
}

}  // namespace

int run_convert(const Options& options) {
  if (options.arguments.size() != 1) throw Error("name one file to convert");
  const std::string& path = options.arguments.front();
  if (is_file(path) && real_path(path) == real_path(options.output)) {
    throw Error("write the result to another file: comments are not carried over");
  }
  const DefinitionFormat format = require_release(options.to_release).rules->format;
  const Settings settings = settings_of(options);
  const DocumentPtr document = path == "-"
                                   ? read_document("<stdin>", read_stream(stdin, "standard input"))
                                   : read_document(path, read_file(path));
  Conversion conversion = convert(document, *settings.target);
  Report report = start_report(*settings.target);
  for (ConversionNotes& file : conversion.files)
    report.files.push_back({file.source, std::move(file.diagnostics), 0});
  if (conversion.counters.empty() && count(report, Severity::Error) == 0) {
    add(report.files.front().diagnostics, Rule::NotConvertible, {}, "no counter could be converted")
        .severity = Severity::Error;
  }

  const bool sound = count(report, Severity::Error) == 0;
  const std::string text = sound ? write_definitions(conversion.counters, format) : "";
  if (sound && !options.output.empty()) write_file(options.output, text);
  if (options.format == "json") {
    print(begin_json(report).key("text").text_or_null(text).end().take());
    return exit_status(report, options);
  }
  print_findings_apart(report, options);
  if (options.output.empty()) print(text);
  print_remark(sound ? "converted " + pluralize(conversion.counters.size(), "counter") +
                           verdict_on(text, settings)
                     : "nothing was converted");
  return exit_status(report, options);
}

}  // namespace countercheck::cli
