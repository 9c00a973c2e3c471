#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "explore/convert/conversion.hpp"
#include "project/fix/writing.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct ConvertOptions {
  std::vector<std::string> paths;
  std::string release = "latest";
  std::string output_file;
  SettingsOptions settings;
  OutputOptions output;
};

std::string summary_of(const ConvertOutcome& outcome) {
  if (outcome.text.empty()) return "nothing was converted";
  std::vector<std::string> parts;
  if (outcome.counters > 0 || outcome.metrics == 0) {
    parts.push_back(pluralize(outcome.counters, "counter"));
  }
  if (outcome.metrics > 0) parts.push_back(pluralize(outcome.metrics, "metric"));
  std::string summary = "converted " + in_prose(parts);
  if (outcome.errors_in_result == 0) return summary;
  return summary + "; the result has " + pluralize(outcome.errors_in_result, "error") +
         ": run countercheck on it";
}

int run_convert(const ConvertOptions& options) {
  if (options.paths.size() != 1) throw Error("name one file to convert");
  const std::string& path = options.paths.front();
  require_writable(options.output_file, {path});
  const Release release = require_release(options.release);
  const Settings settings = settings_of(options.settings);
  const ConvertOutcome outcome = convert_file(read_argument(path), release, settings);
  if (!outcome.text.empty() && !options.output_file.empty()) {
    write_file(options.output_file, outcome.text, {with_files_of(settings, outcome.inputs)});
  }
  if (options.output.format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings_apart(outcome.report, options.output);
    if (options.output_file.empty()) print(outcome.text);
    print_remark(summary_of(outcome));
  }
  return outcome.text.empty() ? input_has_errors : exit_status(outcome.report, options.output);
}

}  // namespace

Action declare_convert(Flags& flags) {
  const auto options = std::make_shared<ConvertOptions>();
  flags.arguments("FILE", options->paths, "Definitions in any YAML format, or rocprof's XML");
  flags.text("--to", options->release, "VERSION", "The release whose format to write, such as 6.4");
  flags.text("-o,--output", options->output_file, "FILE", "Write here, not to standard output");
  flags.flag("--standalone", options->settings.target.standalone,
             "Make a whole table from XML, with the counters that are built in");
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_convert(*options); };
}

}  // namespace countercheck::cli
