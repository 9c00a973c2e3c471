#include <memory>

#include "base/text.hpp"
#include "commands.hpp"
#include "explore/listing_output.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct ListOptions {
  CounterFilter filter;
  bool rules = false;
  bool gpus = false;
  bool blocks = false;
  bool coverage = false;
  SettingsOptions settings;
  OutputOptions output;
};

template <typename Items>
int show(const Items& items, const Report& report, const ListOptions& options) {
  if (options.output.format == Format::Json) {
    print(render_json(report, items));
  } else {
    print_findings(report, options.output);
    print(render_text(items));
  }
  return exit_status(report, options.output);
}

int run_list(const ListOptions& options) {
  const Patterns& patterns = options.filter.patterns;
  const Preferences preferences = preferences_of(options.settings);
  // The rules are listed even where the configuration is wrong: that is when people look them up.
  if (options.rules) return show(list_rules(patterns), start_report(Target{}), options);
  const Settings settings = settings_for_command(preferences);
  const Report report = report_on_extras(settings);
  if (options.gpus) return show(list_gpus(patterns, *settings.target), report, options);
  if (options.blocks) return show(list_blocks(options.filter, settings), report, options);
  if (options.coverage) return show(list_coverage(options.filter, settings), report, options);
  const std::vector<ListedCounter> counters = list_counters(options.filter, settings);
  const int status = show(counters, report, options);
  if (options.output.format == Format::Json) return status;
  if (const auto more = count_others_by_meaning(options.filter, counters, *settings.target)) {
    print_remark("these are the names that match; --search finds " +
                 pluralize(more, "more counter") + " by meaning");
  }
  return status;
}

}  // namespace

Action declare_list(Flags& flags) {
  const auto options = std::make_shared<ListOptions>();
  flags.arguments("PATTERN", options->filter.patterns,
                  "Part of a name, a pattern with * and ?, or words such as 'cache hit'");
  flags.flag("--search", options->filter.searches, "Search the meanings, even if a name matches");
  flags.flag("--coverage", options->coverage, "Show which architectures have each counter");
  flags.text("--block", options->filter.block, "NAME", "Only counters that read this block");
  const std::vector<std::pair<std::string, ListedKind>> kinds{{"hardware", ListedKind::Hardware},
                                                              {"derived", ListedKind::Derived},
                                                              {"constant", ListedKind::Constant},
                                                              {"metric", ListedKind::Metric}};
  flags.choice("--kind", options->filter.kind, kinds, "Only this kind");
  flags.flag("--rules", options->rules, "List the rules instead");
  flags.flag("--gpus", options->gpus, "List the known GPUs instead");
  flags.flag("--blocks", options->blocks, "List the hardware blocks instead");
  flags.excludes("--rules", {"--block", "--kind"});
  flags.excludes("--gpus", {"--block", "--kind", "--rules"});
  flags.excludes("--blocks", {"--kind", "--rules", "--gpus"});
  flags.excludes("--coverage", {"--rules", "--gpus", "--blocks"});
  flags.excludes("--search", {"--rules", "--gpus", "--blocks"});
  declare_settings(flags, options->settings);
  declare_output(flags, options->output);
  return [options] { return run_list(*options); };
}

}  // namespace countercheck::cli
