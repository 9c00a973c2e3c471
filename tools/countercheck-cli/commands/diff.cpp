#include <memory>

#include "base/error.hpp"
#include "commands.hpp"
#include "explore/diff_output.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct DiffOptions {
  std::vector<std::string> sides;
  SettingsOptions settings;
  OutputOptions output;
};

int run_diff(const DiffOptions& options) {
  if (options.sides.size() != 2) {
    throw Error("name two releases or two architectures: 'diff 6.4 7.0', 'diff gfx90a gfx942'");
  }
  const DiffOutcome outcome =
      diff(options.sides[0], options.sides[1], preferences_of(options.settings));
  if (options.output.format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings(outcome.report, options.output);
    print(render_text(outcome));
  }
  return exit_status(outcome.report, options.output);
}

}  // namespace

Action declare_diff(Flags& flags) {
  const auto options = std::make_shared<DiffOptions>();
  flags.arguments("SIDE", options->sides, "Two releases or tables, or two architectures or GPUs");
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_diff(*options); };
}

}  // namespace countercheck::cli
