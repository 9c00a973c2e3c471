#include "driver/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "environment.hpp"
#include "fix/fix.hpp"
#include "output.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

struct GivenFile {
  std::string name;
  std::string text;
  bool is_stdin;
  const Settings* settings = nullptr;
};

// One file that cannot be read does not keep the others from being checked.
std::vector<GivenFile> read_inputs(const Options& options, Report& report) {
  std::vector<GivenFile> inputs;
  for (const std::string& path : options.arguments) {
    try {
      if (ends_with("/" + path, std::string("/") + configuration_name)) {
        read_configuration(path);
        continue;
      }
      GivenFile input = path == "-" ? GivenFile{options.stdin_filename,
                                                read_stream(stdin, "standard input"), true}
                                    : GivenFile{path, read_file(path), false};
      if (!options.only_counter_files || read_if_for_profiler({input.name, input.text}))
        inputs.push_back(std::move(input));
    } catch (const Error& error) {
      print_error(error.what());
      report.unreadable.push_back(path);
    }
  }
  return inputs;
}

Fixed fixes_for(const GivenFile& input) {
  return apply_safe_fixes(input.text, [&](const std::string& text) {
    return check_text(input.name, text, *input.settings).file.diagnostics;
  });
}

int print_diffs(const std::vector<GivenFile>& inputs, const Report& report) {
  std::size_t fixable = 0;
  std::size_t errors = 0;
  for (const GivenFile& input : inputs) {
    const Fixed fixed = fixes_for(input);
    fixable += fixed.count;
    errors += count(check_text(input.name, fixed.text, *input.settings).file.diagnostics,
                    Severity::Error);
    print_file_text(unified_diff(input.name, input.text, fixed));
  }
  print_remark(fixable > 0 ? "--fix would fix " + pluralize(fixable, "finding")
                           : "--fix would change nothing");
  if (errors > 0) print_remark(pluralize(errors, "error") + " would be left");
  if (!report.unreadable.empty()) return cannot_work;
  return fixable + errors > 0 ? input_has_errors : success;
}

// False if the file could not be written; it is then whole, and is checked as it is.
bool fix(GivenFile& input) {
  Fixed fixed = fixes_for(input);
  if (input.is_stdin) print_file_text(fixed.text);
  if (fixed.count == 0) return true;
  try {
    if (!input.is_stdin) write_file(input.name, fixed.text);
  } catch (const Error& error) {
    print_error(error.what());
    return false;
  }
  print_remark(
      fmt::format("fixed {} in {}", pluralize(fixed.count, "finding"), printable(input.name)));
  input.text = std::move(fixed.text);
  return true;
}

}  // namespace

int run_check(const Options& options) {
  const auto& paths = options.arguments;
  if (paths.empty()) throw Error("no file to check\nsee 'countercheck --help'");
  const auto stdin_uses = std::count(paths.begin(), paths.end(), "-");
  if (stdin_uses > 1) throw Error("standard input can be checked only once");

  Report report = start_report(Target{});
  std::vector<GivenFile> inputs = read_inputs(options, report);
  SettingsFinder finder = settings_finder_of(options);
  std::vector<std::string_view> texts;
  for (GivenFile& input : inputs) {
    input.settings = &finder.for_file(input.name);
    texts.emplace_back(input.text);
  }
  std::vector<const Settings*> all_settings;
  for (const GivenFile& input : inputs) {
    if (std::count(all_settings.begin(), all_settings.end(), input.settings) > 0) continue;
    all_settings.push_back(input.settings);
    require_known_architectures(*input.settings->target, texts);
  }
  if (options.diff) return print_diffs(inputs, report);

  bool written = true;
  for (GivenFile& input : inputs) {
    if (options.fix) written &= fix(input);
    add_to_report(report, check_text(input.name, std::move(input.text), *input.settings));
  }
  for (const Settings* settings : all_settings) check_extras(*settings, report);
  // With --fix, standard output has the fixed text of standard input.
  print_report(report, options, options.fix && stdin_uses > 0 ? stderr : stdout);
  return written ? exit_status(report, options) : cannot_work;
}

}  // namespace countercheck::cli
