// The options that several commands share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "check/config/settings.hpp"
#include "check/config/target_options.hpp"
#include "flags.hpp"

namespace countercheck::cli {

/// The target, the configuration and the log.
struct SettingsOptions {
  TargetOptions target;
  ConfigurationChoice configuration;
  std::vector<std::string> ignored_rules;
  bool no_detect = false;
  std::string log_level;
};

enum class Format : std::uint8_t { Text, Line, Json, Sarif, Github, Csv, Trace, Html };
enum class ColourChoice : std::uint8_t { Auto, Always, Never };

struct OutputOptions {
  Format format = Format::Text;
  bool is_format_stated = false;
  ColourChoice colour = ColourChoice::Auto;
  bool strict = false;
};

void declare_settings(Flags& flags, SettingsOptions& options);
void declare_log_level(Flags& flags, std::string& level);
void declare_colour(Flags& flags, OutputOptions& options);
void declare_strict(Flags& flags, OutputOptions& options);

/// --format with these choices, and --color.
void declare_output(Flags& flags, OutputOptions& options,
                    std::initializer_list<Format> formats = {Format::Text, Format::Json});

/// Adds what the environment says. Throws Error.
Preferences preferences_of(const SettingsOptions& options);

inline Settings settings_of(const SettingsOptions& options) {
  return settings_for_command(preferences_of(options));
}

}  // namespace countercheck::cli
