#include "options.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "environment.hpp"

namespace countercheck::cli {

void declare_settings(Flags& flags, SettingsOptions& options) {
  TargetOptions& target = options.target;
  flags.repeatable("--arch", target.architectures, "NAME",
                   "Architecture, such as gfx942; repeat it, or use commas");
  flags.repeatable("--rocm", target.releases, "VERSION",
                   "ROCm release, such as 7.2, or 'latest'; a check or plan takes several");
  flags.repeatable(
      "--gpu", target.gpus, "NAME",
      "MI300X, MI300X:CPX, 'local', or an agent_info.csv; a check or plan takes several");
  flags.text("--table", target.table, "PATH", "A counter table or a ROCm root to use");
  flags.flag("--no-detect", options.no_detect, "Do not look for an installed ROCm");
  flags.repeatable("-E,--extra-counters", target.extra_files, "FILE", "Extra definitions");
  flags.text("--config", options.configuration.path, "FILE",
             "Use this in place of the nearest .countercheck.yaml");
  flags.flag("--isolated", options.configuration.isolated, "Use no configuration");
  flags.excludes("--isolated", {"--config"});
  flags.repeatable("--ignore", options.ignored_rules, "RULE",
                   "Turn a rule off; repeat it, or use commas");
  declare_log_level(flags, options.log_level);
}

void declare_log_level(Flags& flags, std::string& level) {
  flags.text("--log-level", level, "LEVEL", "trace, debug, info, warn, error, critical or off");
}

void declare_colour(Flags& flags, OutputOptions& options) {
  flags.choice<ColourChoice, ColourChoice>("--color", options.colour,
                                           {{"auto", ColourChoice::Auto},
                                            {"always", ColourChoice::Always},
                                            {"never", ColourChoice::Never}},
                                           "When to use colour");
}

void declare_strict(Flags& flags, OutputOptions& options) {
  flags.flag("--strict", options.strict, "Fail on warnings too");
}

void declare_output(Flags& flags, OutputOptions& options, std::initializer_list<Format> formats) {
  constexpr const char* names[] = {"text",   "line", "json",  "sarif",
                                   "github", "csv",  "trace", "html"};
  std::vector<std::string> words;
  for (const Format format : formats) words.emplace_back(names[static_cast<std::size_t>(format)]);
  const auto choose = [&options, choices = std::vector(formats)](std::size_t index) {
    options.format = choices[index];
    options.is_format_stated = true;
  };
  flags.choice_by_index("--format", words, choose, "What to print");
  declare_colour(flags, options);
}

Preferences preferences_of(const SettingsOptions& options) {
  Preferences preferences{options.target, options.configuration, options.ignored_rules,
                          log_at(options.log_level)};
  // As from an unset variable: it names nothing, and so outranks no configuration.
  for (std::vector<std::string>* values :
       {&preferences.target.gpus, &preferences.target.releases}) {
    values->erase(std::remove(values->begin(), values->end(), ""), values->end());
  }
  const auto& extras = options.target.extra_files;
  if (std::count(extras.begin(), extras.end(), "-") > 0) {
    throw Error("--extra-counters: needs a file, not standard input");
  }
  if (!options.no_detect) preferences.target.search = search_paths_in(std::getenv);
  return preferences;
}

}  // namespace countercheck::cli
