// The only file that includes CLI11, which is slow to compile.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <system_error>

#include "commands.hpp"
#include "output.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

// A repeatable option takes one value each time, or it would swallow the file names after it.
CLI::Option* add_repeatable(CLI::App& app, const char* name, std::vector<std::string>& values,
                            const char* value_name, const char* help) {
  return app.add_option(name, values, help)->allow_extra_args(false)->type_name(value_name);
}

CLI::Option* add_text(CLI::App& app, const char* name, std::string& value, const char* value_name,
                      const char* help) {
  return app.add_option(name, value, help)->type_name(value_name)->take_last();
}

void add_choice(CLI::App& app, const char* name, std::string& value, const char* choices,
                const char* help) {
  const auto check = [choices](const std::string& given) {
    if (has_word(choices, given)) return std::string();
    return fmt::format("{} is not one of {}", quote(given), join(split(choices)));
  };
  add_text(app, name, value, join(split(choices), "|").c_str(), help)->check(check);
}

void add_arguments(CLI::App& app, Options& options, const char* name, const char* help) {
  app.add_option(name, options.arguments, help)->type_name("");
}

void add_log_level(CLI::App& app, Options& options) {
  add_text(app, "--log-level", options.log_level, "LEVEL",
           "trace, debug, info, warn, error, critical or off");
}

void add_output(CLI::App& app, Options& options, const char* formats) {
  add_choice(app, "--format", options.format, formats, "What to print");
  add_choice(app, "--color", options.colour, "auto always never", "When to use colour");
  add_log_level(app, options);
}

void add_target(CLI::App& app, Options& options) {
  TargetOptions& target = options.target;
  add_repeatable(app, "--arch", target.architectures, "NAME",
                 "Architecture, such as gfx942; repeat it, or use commas");
  add_text(app, "--rocm", target.rocm, "VERSION", "ROCm release, such as 7.0, or 'latest'");
  add_text(app, "--gpu", target.gpu, "NAME", "MI300X, MI300X:CPX, 'local', or an agent_info.csv");
  add_text(app, "--table", target.table, "PATH", "A counter table or a ROCm root to use");
  app.add_flag("--no-detect", options.no_detect, "Do not look for an installed ROCm");
  add_repeatable(app, "-E,--extra-counters", target.extra_files, "FILE", "Extra definitions")
      ->check([](const std::string& path) {
        return path == "-" ? "needs a file, not standard input" : "";
      });
  add_text(app, "--config", options.configuration.path, "FILE",
           "Use this in place of the nearest .countercheck.yaml");
  app.add_flag("--isolated", options.configuration.isolated, "Use no configuration")
      ->excludes("--config");
}

void declare_check(CLI::App& app, Options& options) {
  add_arguments(app, options, "FILE", "Files to check; '-' is standard input");
  add_target(app, options);
  app.add_flag("--standalone", options.target.standalone, "The file is a whole counter table");
  add_output(app, options, "text line json sarif github");
  app.add_flag("--fix", options.fix, "Apply the safe fixes");
  app.add_flag("--diff", options.diff, "Show the safe fixes, and change nothing");
  app.add_flag("--only-counter-files", options.only_counter_files,
               "Pass over files that are not for the profiler");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_text(app, "--stdin-filename", options.stdin_filename, "NAME", "The name of standard input");
}

void declare_list(CLI::App& app, Options& options) {
  add_arguments(app, options, "PATTERN", "Part of a name, or a pattern with * and ?");
  add_text(app, "--block", options.block, "NAME", "Only counters that read this block");
  add_choice(app, "--kind", options.kind, "hardware derived constant", "Only this kind");
  auto* rules = app.add_flag("--rules", options.list_rules, "List the rules instead");
  auto* gpus =
      app.add_flag("--gpus", options.list_gpus, "List the known GPUs instead")->excludes(rules);
  app.add_flag("--blocks", options.list_blocks, "List the hardware blocks instead")
      ->excludes(rules, gpus);
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_explain(CLI::App& app, Options& options) {
  add_arguments(app, options, "NAME", "Counters, or expressions");
  app.add_flag("--used-by", options.used_by, "Also name the counters that use it");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_diff(CLI::App& app, Options& options) {
  add_arguments(app, options, "SIDE", "Two releases or tables, or two architectures or GPUs");
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_event(CLI::App& app, Options& options) {
  add_arguments(app, options, "NAME", "PAPI names, or lists like ROCPROFSYS_ROCM_EVENTS");
  add_text(app, "--devices", options.target.devices, "N", "How many GPUs the machine has");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_eval(CLI::App& app, Options& options) {
  add_arguments(app, options, "RESULTS",
                "rocprofv3's CSV files or databases, or its output folder");
  add_repeatable(app, "--counter", options.counters, "NAME", "A counter to compute");
  add_repeatable(app, "--expression", options.expressions, "FORMULA",
                 "A formula to compute, or NAME=FORMULA");
  add_text(app, "--kernel", options.kernel, "REGEX", "Only the kernels that match");
  add_text(app, "--values", options.values_file, "FILE", "Values of your own, in JSON");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_target(app, options);
  add_output(app, options, "text csv json trace");
}

void declare_plan(CLI::App& app, Options& options) {
  add_arguments(app, options, "NAME", "Counters, or patterns with * and ?");
  add_text(app, "-i,--input", options.input, "LIST", "Take the counters from a list");
  add_text(app, "-o,--output", options.output, "FILE",
           "Write a list for rocprofv3 -i: .json, .yaml or .txt");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_run(CLI::App& app, Options& options) {
  app.add_option("--pmc", options.counters, "Counters, or patterns with * and ?")
      ->type_name("NAME");
  add_text(app, "-i,--input", options.input, "LIST", "Take the counters from a list");
  add_text(app, "-d,--output-directory", options.output_folder, "FOLDER", "Where the results go");
  add_text(app, "-o,--output-file", options.output, "NAME", "What their names start with");
  add_text(app, "--pass", options.pass, "N", "Run only this pass of the plan");
  app.add_flag("--dry-run", options.dry_run, "Print the command, and keep its files");
  app.add_flag("--strict", options.strict, "Start nothing on warnings either");
  add_target(app, options);
  add_choice(app, "--color", options.colour, "auto always never", "When to use colour");
  add_log_level(app, options);
  app.allow_extras()->footer("Other options go to rocprofv3. The application follows '--'.");
}

void declare_convert(CLI::App& app, Options& options) {
  add_arguments(app, options, "FILE", "Definitions in any YAML format, or rocprof's XML");
  add_text(app, "--to", options.to_release, "VERSION",
           "The release whose format to write, such as 6.4");
  add_text(app, "-o,--output", options.output, "FILE", "Write here, not to standard output");
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  add_target(app, options);
  add_output(app, options, "text json");
}

void declare_lsp(CLI::App& app, Options& options) {
  app.add_flag("--stdio", "Accepted for clients that pass it; there is no other way to connect");
  add_target(app, options);
  add_log_level(app, options);
}

void declare_rule(CLI::App& app, Options& options) {
  add_arguments(app, options, "ID", "A rule's id, such as unknown-counter");
  add_output(app, options, "text json");
}

struct Command {
  const char* name;
  const char* summary;
  void (*declare)(CLI::App&, Options&);
  int (*run)(const Options&);
};

constexpr Command commands[] = {
    {"check", "Check counter definitions and lists for rocprofv3, with no GPU", declare_check,
     run_check},
    {"explain", "Derive a counter down to its hardware events", declare_explain, run_explain},
    {"list", "List counters, GPUs, blocks or rules", declare_list, run_list},
    {"diff", "Compare two releases or two architectures", declare_diff, run_diff},
    {"plan", "Split counters into the fewest passes", declare_plan, run_plan},
    {"run", "Check, plan, and start rocprofv3", declare_run, run_run},
    {"event", "Say whether a PAPI or rocprofiler-systems event exists", declare_event, run_event},
    {"eval", "Compute counters from results, or write a trace", declare_eval, run_eval},
    {"convert", "Turn older definition formats into today's", declare_convert, run_convert},
    {"lsp", "Run the language server on standard input and output", declare_lsp, run_lsp},
    {"rule", "Print a rule's page", declare_rule, run_rule},
};

std::string overview() {
  std::string text = "Commands ('check' is the default; each has --help):\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<9}{}\n", command.name, command.summary);
  }
  return text +
         "\nExit status: 0 no errors, 1 the input has errors, 2 wrong usage or unreadable file.";
}

// Any other word is a file to check.
void refuse_mistyped_command(const std::string& word) {
  std::error_code ignored;
  if (word.find_first_of("./-") != std::string::npos || std::filesystem::exists(word, ignored))
    return;
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.emplace_back(command.name);
  if (const std::string_view suggestion = nearest(word, names); !suggestion.empty()) {
    throw Error(fmt::format("'{}' is neither a file nor a command\ndid you mean '{}'?",
                            printable(word), suggestion));
  }
}

// The command is the first word that is neither an option nor an option's value.
const Command* take_command(std::vector<std::string>& words) {
  constexpr std::string_view shared_options_with_value =
      "--arch --rocm --gpu --table -E --extra-counters --config --format --color --log-level";
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (has_word(shared_options_with_value, *word) && word + 1 != words.end()) {
      ++word;
    } else if (!starts_with(*word, "--")) {
      for (const Command& command : commands) {
        if (*word != command.name) continue;
        words.erase(word);
        return &command;
      }
      refuse_mistyped_command(*word);
      break;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<Options> parse_arguments(std::vector<std::string> words) {
  const Command* named = take_command(words);
  const Command& command = named != nullptr ? *named : commands[0];
  const std::string program =
      named != nullptr ? fmt::format("countercheck {}", command.name) : std::string("countercheck");
  Options options;
  options.command = command.run;
  CLI::App app(command.summary, program);
  app.set_version_flag("--version", "countercheck " COUNTERCHECK_VERSION, "Print the version");
  command.declare(app, options);
  if (named == nullptr) app.footer(overview());
  if (const auto dashes = std::find(words.begin(), words.end(), "--");
      command.run == run_run && dashes != words.end()) {
    options.application.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  try {
    std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
    app.parse(words);
    options.profiler_options = app.remaining();
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}\nsee '{} --help'", printable(error.what()), program));
  }
  return options;
}

}  // namespace countercheck::cli
