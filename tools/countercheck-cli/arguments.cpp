// The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct Command {
  const char* name;
  const char* summary;
  Action (*declare)(Flags&);
};

constexpr Command commands[] = {
    {"check", "Check counter definitions and lists for rocprofv3, with no GPU", declare_check},
    {"explain", "Derive a counter down to its hardware events", declare_explain},
    {"list", "List counters, GPUs, blocks or rules", declare_list},
    {"diff", "Compare two releases or two architectures", declare_diff},
    {"plan", "Split counters into the fewest passes", declare_plan},
    {"run", "Check, plan, and start rocprofv3", declare_run},
    {"event", "Say whether a PAPI or rocprofiler-systems event exists", declare_event},
    {"eval", "Give each kernel's verdict and counters, from the profiler's results", declare_eval},
    {"convert", "Turn older definition formats into today's", declare_convert},
    {"lsp", "Run the language server on standard input and output", declare_lsp},
    {"rule", "Print a rule's page", declare_rule},
    {"help", "Print the help of a command or a rule", declare_help},
};
constexpr const Command& default_command = commands[0];

const Command* find_command(std::string_view word) {
  const auto* found = std::find_if(std::begin(commands), std::end(commands),
                                   [&](const Command& command) { return word == command.name; });
  return found != std::end(commands) ? found : nullptr;
}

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
  if (word.find_first_of("./-") != std::string::npos || is_file(word) || is_folder(word)) return;
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.emplace_back(command.name);
  if (const std::string_view suggestion = nearest(word, names); !suggestion.empty()) {
    throw Error(fmt::format("{} is neither a file nor a command\n{}", quote(word),
                            did_you_mean(suggestion)));
  }
}

class CommandLine {
 public:
  int run(std::vector<std::string> words) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    const std::vector<std::string> after_dashes(dashes == words.end() ? dashes : dashes + 1,
                                                words.end());
    words.erase(dashes, words.end());
    const Command* named = take_command(words);
    const Command& command = named != nullptr ? *named : default_command;
    Subcommand& subcommand = declared(command);
    words.insert(words.begin(), command.name);
    std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
    try {
      app_.require_subcommand(1);
      app_.parse(words);
      subcommand.flags.take_rest(after_dashes);
    } catch (const CLI::CallForHelp&) {
      if (named == nullptr) subcommand.app->name(app_.get_name())->footer(overview());
      print(subcommand.app->help(named != nullptr ? app_.get_name() : ""));
      return success;
    } catch (const CLI::CallForVersion& version) {
      print(std::string(version.what()) + "\n");
      return success;
    } catch (const CLI::ParseError& error) {
      throw Error(fmt::format("{}\nsee 'countercheck {}--help'", printable(error.what()),
                              named != nullptr ? std::string(command.name) + " " : ""));
    }
    return subcommand.action();
  }

 private:
  struct Subcommand {
    CLI::App* app;
    Flags flags;
    Action action;
  };

  // Only when it is needed, since declaring all would be a good part of a short run.
  Subcommand& declared(const Command& command) {
    if (const auto known = subcommands_.find(&command); known != subcommands_.end()) {
      return known->second;
    }
    CLI::App* app = app_.add_subcommand(command.name, command.summary);
    app->set_version_flag("--version", "countercheck " COUNTERCHECK_VERSION, "Print the version");
    Subcommand& subcommand =
        subcommands_.emplace(&command, Subcommand{app, Flags(*app), {}}).first->second;
    subcommand.action = command.declare(subcommand.flags);
    return subcommand;
  }

  bool takes_value(const std::string& option) {
    for (const Command& command : commands) {
      if (const CLI::Option* known = declared(command).app->get_option_no_throw(option)) {
        return known->get_items_expected_min() > 0;
      }
    }
    return false;
  }

  // The command is the first word that is neither an option nor an option's value.
  const Command* take_command(std::vector<std::string>& words) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (starts_with(*word, "-") && *word != "-") {
        if (!contains(*word, "=") && word + 1 != words.end() && takes_value(*word)) ++word;
        continue;
      }
      const Command* command = find_command(*word);
      if (command != nullptr) {
        words.erase(word);
      } else {
        refuse_mistyped_command(*word);
      }
      return command;
    }
    return nullptr;
  }

  CLI::App app_{"", "countercheck"};
  std::map<const Command*, Subcommand> subcommands_;
};

}  // namespace

void Flags::flag(const char* name, bool& value, const char* help) {
  app_.add_flag(name, value, help);
}

void Flags::text(const char* name, std::string& value, const char* value_name, const char* help) {
  app_.add_option(name, value, help)->type_name(value_name)->take_last();
}

void Flags::repeatable(const char* name, std::vector<std::string>& values, const char* value_name,
                       const char* help) {
  app_.add_option(name, values, help)->allow_extra_args(false)->type_name(value_name);
}

void Flags::several(const char* name, std::vector<std::string>& values, const char* value_name,
                    const char* help) {
  app_.add_option(name, values, help)->type_name(value_name);
}

void Flags::groups(const char* name, std::vector<std::vector<std::string>>& values,
                   const char* value_name, const char* help) {
  const auto add_group = [&values](const std::vector<std::string>& words) {
    values.push_back(words);
  };
  app_.add_option_function<std::vector<std::string>>(name, add_group, help)
      ->trigger_on_parse()
      ->type_name(value_name);
}

void Flags::arguments(const char* name, std::vector<std::string>& values, const char* help) {
  app_.add_option(name, values, help)->type_name("");
  after_dashes_ = &values;
}

void Flags::choice_by_index(const char* name, const std::vector<std::string>& words,
                            const std::function<void(std::size_t)>& choose, const char* help) {
  const auto take = [name, words, choose](const std::string& given) {
    const auto found = std::find(words.begin(), words.end(), given);
    if (found == words.end()) {
      throw CLI::ValidationError(name,
                                 fmt::format("{} is not one of {}", quote(given), join(words)));
    }
    choose(static_cast<std::size_t>(found - words.begin()));
  };
  app_.add_option_function<std::string>(name, take, help)->type_name(join(words, "|"))->take_last();
}

void Flags::excludes(const char* name, std::initializer_list<const char*> others) {
  for (const char* other : others) app_.get_option(name)->excludes(app_.get_option(other));
}

void Flags::pass_on(std::vector<std::string>& options, std::vector<std::string>& command,
                    const char* footer) {
  app_.allow_extras()->footer(footer);
  unknown_options_ = &options;
  after_dashes_ = &command;
}

void Flags::take_rest(const std::vector<std::string>& after_dashes) {
  if (unknown_options_ != nullptr) *unknown_options_ = app_.remaining();
  if (after_dashes.empty()) return;
  if (after_dashes_ == nullptr) throw CLI::ExtrasError(after_dashes);
  after_dashes_->insert(after_dashes_->end(), after_dashes.begin(), after_dashes.end());
}

int run_command_line(std::vector<std::string> words) { return CommandLine().run(std::move(words)); }

bool is_command(std::string_view word) { return find_command(word) != nullptr; }

}  // namespace countercheck::cli
