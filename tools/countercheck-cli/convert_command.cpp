#include "commands.hpp"
#include "convert/convert.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck::cli {

int run_convert(const Options& options) {
  if (options.arguments.size() != 1) throw Error("name one file to convert");
  const std::string& path = options.arguments.front();
  const Format format = require_release(options.to_release).rules->format;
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
  print_remark(sound ? "converted " + counted(conversion.counters.size(), "counter") +
                           "; check the result before you use it"
                     : "nothing was converted");
  return exit_status(report, options);
}

}  // namespace countercheck::cli
