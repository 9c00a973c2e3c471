#include <memory>

#include "base/error.hpp"
#include "commands.hpp"
#include "explore/explain_output.hpp"
#include "explore/listing_output.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct ExplainOptions {
  std::vector<std::string> subjects;
  bool used_by = false;
  SettingsOptions settings;
  OutputOptions output;
};

int run_explain(const ExplainOptions& options) {
  if (options.subjects.empty()) throw Error("name a counter or give an expression to explain");
  // As a formula, a rule's id would be a subtraction of two names that no table has.
  if (const auto rule = find_rule(options.subjects.front()); rule && options.subjects.size() == 1) {
    print(options.output.format == Format::Json ? render_rule_json(info(*rule))
                                                : render_rule_page(info(*rule)));
    return success;
  }
  const ExplainOutcome outcome =
      explain(options.subjects, options.used_by ? Users::Listed : Users::LeftOut,
              settings_of(options.settings));
  if (options.output.format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings(outcome.report, options.output);
    print(render_text(outcome));
  }
  return exit_status(outcome.report, options.output);
}

}  // namespace

Action declare_explain(Flags& flags) {
  const auto options = std::make_shared<ExplainOptions>();
  flags.arguments("NAME", options->subjects, "Counters, or expressions");
  flags.flag("--used-by", options->used_by, "Also name the counters that use it");
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_explain(*options); };
}

}  // namespace countercheck::cli
