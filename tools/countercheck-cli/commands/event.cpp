#include <memory>

#include "commands.hpp"
#include "jobs/events/events.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct EventOptions {
  std::vector<std::string> names;
  SettingsOptions settings;
  OutputOptions output;
};

int run_event(const EventOptions& options) {
  const EventsOutcome outcome = judge_events(options.names, settings_of(options.settings));
  if (options.output.format == Format::Json) {
    print(render_json(outcome));
  } else {
    print_findings(outcome.report, options.output);
    print(render_text(outcome));
  }
  return exit_status(outcome.report, options.output);
}

}  // namespace

Action declare_event(Flags& flags) {
  const auto options = std::make_shared<EventOptions>();
  flags.arguments("NAME", options->names, "PAPI names, or lists like ROCPROFSYS_ROCM_EVENTS");
  flags.text("--devices", options->settings.target.devices, "N", "How many GPUs the machine has");
  declare_strict(flags, options->output);
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_event(*options); };
}

}  // namespace countercheck::cli
