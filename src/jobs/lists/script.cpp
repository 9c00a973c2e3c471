// The rocprofv3 commands of a job script. Nothing is run, and what cannot be known is passed over,
// since a false error is worse than a miss.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "jobs/lists/profiler_command.hpp"
#include "jobs/lists/readers.hpp"
#include "jobs/lists/script_files.hpp"
#include "model/catalog/job_keys.hpp"

namespace countercheck {
namespace {

using OptionValue = ProfilerOption::Value;

bool is_off(std::string_view word) {
  return is_one_of(lower_case(word), {"0", "false", "f", "no", "n", "off"});
}

Setting setting_of(const ProfilerOption& option) {
  Setting setting{option.key, option.span};
  if (option.values.size() != 1) return setting;
  const std::string_view value = option.values.front().text;
  if (is_known(value)) setting.text = value;
  setting.is_on = option.key == "pmc" || (is_known(value) && !value.empty() && !is_off(value));
  return setting;
}

bool needs_application(const Job& job) {
  const auto stands_for_one = [](const Setting& setting) {
    return is_one_of(setting.name, {"pid", "list_avail", "echo", "version", "help", "h"});
  };
  return std::none_of(job.settings.begin(), job.settings.end(), stands_for_one);
}

// What a template has in place of names, such as @COUNTERS@.
bool is_placeholder(std::string_view word) {
  const auto is_wrapped = [&](std::string_view mark) {
    return word.size() > 2 * mark.size() && starts_with(word, mark) && ends_with(word, mark);
  };
  return is_wrapped("@") || is_wrapped("%") || is_wrapped("__");
}

enum class LetterCase : std::uint8_t { AsWritten, Upper };

class ScriptReader {
 public:
  ScriptReader(CounterList& list, ReferencedFiles& referenced)
      : list_(list),
        text_(list.input->source.text),
        files_(list.input->source),
        referenced_(referenced) {}

  void read() {
    const ShellScript script = parse_shell(text_);
    if (std::count(script.functions.begin(), script.functions.end(), "rocprofv3") > 0) return;
    for (const ShellCommand& command : script.commands) note_other_definitions(command);
    for (const ExpandedCommand& command : expand_commands(script, text_)) {
      list_.commands.push_back(command.span);
      if (command.is_in_branch) list_.branches.push_back(command.span);
      const auto profilers = find_profiler_commands(command.arguments);
      for (const ProfilerCommand& profiler : profilers) read_command(profiler);
      if (!profilers.empty()) continue;
      files_.follow(command, text_);
      if (const Argument* unknown = find_unknown_profiler(command.arguments)) {
        pass_over(unknown->site);
      }
    }
    if (script.unread && contains(slice(text_, *script.unread), "rocprofv3")) {
      add(list_.diagnostics, Rule::UncheckedArgument,
          {script.unread->begin, script.unread->begin + 1},
          "the script is not checked from this command on, since its end cannot be found",
          "look for a quote or a bracket that is never closed");
    }
    list_.texts = texts_;
    report_unchecked();
  }

 private:
  void note_other_definitions(const ShellCommand& command) {
    constexpr std::string_view table_variable = "ROCPROFILER_METRICS_PATH";
    for (const ShellWord& word : command.words) {
      if (starts_with(slice(text_, word.span), table_variable)) own_table_ = word.span;
    }
    const auto is_extra_option = [](std::string_view word) {
      return word == "-E" || starts_with(word, "--extra");
    };
    for (const Assignment& assignment : command.assignments) {
      if (assignment.name == table_variable) own_table_ = command.span;
      for (const ShellWord& value : assignment.values) {
        const auto words = split(slice(text_, value.span), " =\"'");
        has_extra_option_in_variable_ |= std::any_of(words.begin(), words.end(), is_extra_option);
      }
    }
  }

  void pass_over(Span span) { unchecked_.emplace(span.begin, span); }

  void report_unchecked() {
    if (unchecked_.empty()) return;
    const std::size_t others = unchecked_.size() - 1;
    add(list_.diagnostics, Rule::UncheckedArgument, unchecked_.begin()->second,
        fmt::format(
            "some counters are not checked, since this{} cannot be followed without running "
            "the script",
            others > 0 ? " and " + pluralize(others, "other place") : ""),
        "check them apart: name their files, or use 'countercheck check --pmc NAMES'");
  }

  std::vector<Request> requests_in(const OptionValue& value,
                                   LetterCase letters = LetterCase::AsWritten) {
    std::string& text = texts_->emplace_back(value.text.substr(0, value.text.find('#')));
    if (letters == LetterCase::Upper) text = upper_case(text);
    std::vector<Request> known;
    for (Request& request : parse_requests(text, 0, {})) {
      request.span = origin_of(*value.argument, slice(value.text, request.span));
      if (is_known(request.text)) {
        known.push_back(std::move(request));
      } else {
        pass_over(value.argument->site);
      }
    }
    return known;
  }

  // Without "--", the application and its arguments follow the names.
  Group group_of_option(const ProfilerOption& option, bool names_application) {
    Group group{option.site, {}};
    for (const OptionValue& value : option.values) {
      const bool is_plain = is_known(value.text) && !is_placeholder(value.text);
      if (!names_application && is_plain && !looks_like_counter(value.text)) break;
      group.has_unknown_names |= !is_plain;
      if (is_placeholder(value.text)) {
        pass_over(value.argument->site);
      } else {
        add_requests(group, requests_in(value));
      }
    }
    return group;
  }

  // Empty if the file cannot be checked.
  std::string path_of(const ProfilerOption* option, const ProfilerCommand& command) {
    if (option == nullptr || option->values.empty()) return {};
    const OptionValue& value = option->values.front();
    const auto [state, path] = files_.find(value.text, command.runs_elsewhere);
    if (state == ScriptFiles::State::NotKnown) pass_over(value.argument->site);
    if (state == ScriptFiles::State::Missing) {
      add(list_.diagnostics, Rule::InvalidJob, origin_of(*value.argument, value.text),
          fmt::format("there is no {} beside the script or in the working folder: rocprofv3 fails "
                      "unless it is there when the job runs",
                      quote(value.text)),
          "the path counts from the folder in which rocprofv3 runs")
          .severity = Severity::Warning;
    }
    return path;
  }

  void read_files(const ProfilerCommand& command, Job& job) {
    const ProfilerOption* extra = last_of(command, "extra_counters", job);
    const ProfilerOption* input = last_of(command, "input", job);
    try {
      if (const std::string path = path_of(extra, command); !path.empty()) {
        job.definitions = referenced_.definitions_in(path);
      }
      job.has_unknown_definitions |= extra != nullptr && !job.definitions;
      if (const std::string path = path_of(input, command); !path.empty()) {
        job.list = referenced_.list_in(path);
      }
    } catch (const Error& error) {
      job.has_unknown_definitions = true;
      add(list_.diagnostics, Rule::InvalidJob, job.head, error.what()).severity = Severity::Warning;
    }
  }

  // rocprofv3.py: parse_arguments.
  void check_form(const ProfilerCommand& command, const Job& job) {
    for (const ProfilerOption& option : command.options) {
      if (option.key == "pmc" && option.values.empty()) {
        add(list_.diagnostics, Rule::EmptyPass, option.span, "this --pmc names no counter",
            "if the names stand on the next line, end this one with '\\'");
      }
      if (!option.has_underscore || !is_job_key(option.key)) continue;
      const std::string right = "--" + join(split(option.key, "_"), "-");
      add(list_.diagnostics, Rule::InvalidJob, option.span,
          "options have '-' where a job's keys have '_': rocprofv3 refuses this one",
          "write " + right);
    }
    if (command.has_unknown_parts || !needs_application(job)) return;
    if (command.names_application && !command.ends_at_separator) return;
    add(list_.diagnostics, Rule::InvalidJob, command.program,
        fmt::format("there is {} in this command: rocprofv3 finds no application, and fails",
                    command.names_application ? "nothing after '--'" : "no '--'"),
        "write '--' and the application; a command goes on to the next line only after a '\\' "
        "with no space behind it");
  }

  // Returns the one that counts.
  const ProfilerOption* last_of(const ProfilerCommand& command, std::string_view key, Job& job) {
    const ProfilerOption* last = nullptr;
    for (auto option = command.options.rbegin(); option != command.options.rend(); ++option) {
      if (option->key != key) continue;
      if (last == nullptr) {
        last = &*option;
      } else if (setting_of(*option).text != setting_of(*last).text) {
        job.has_unknown_definitions |= key == "extra_counters";
        add(list_.diagnostics, Rule::OverriddenOption, option->site,
            fmt::format("rocprofv3 reads only the last {}, and silently drops this one",
                        slice(text_, last->span)),
            key == "input" ? "put all passes in one list"
                           : "merge the files, or use 'countercheck run', which takes several")
            .related.push_back({last->site, "this one counts"});
      }
    }
    return last;
  }

  void read_command(const ProfilerCommand& command) {
    Job job;
    job.head = command.program;
    job.is_incomplete = command.has_unknown_parts;
    for (const ProfilerOption& option : command.options) {
      job.settings.push_back(setting_of(option));
      if (option.key == "pmc") {
        job.groups.push_back(group_of_option(option, command.names_application));
      }
      if (option.key == "att_perfcounters" && !option.values.empty()) {
        job.thread_trace_counters = requests_in(option.values.front(), LetterCase::Upper);
      }
      // ROCm 6.4 takes any unique start of an option's name.
      job.has_unknown_definitions |=
          starts_with(option.key, "ex") && option.key != "extra_counters";
    }
    if (command.unknown_options != nullptr && command.options.empty()) {
      pass_over(command.unknown_options->site);
    }
    if (job.groups.empty() && job.thread_trace_counters.empty() &&
        find_setting(job, "input") == nullptr && find_setting(job, "extra_counters") == nullptr) {
      return;
    }
    if (command.unknown_options != nullptr) pass_over(command.unknown_options->site);
    if (own_table_) pass_over(*own_table_);
    job.has_unknown_definitions |= command.unknown_options != nullptr || own_table_ ||
                                   (command.has_unknown_names && has_extra_option_in_variable_);
    read_files(command, job);
    check_form(command, job);
    list_.jobs.push_back(std::move(job));
  }

  CounterList& list_;
  std::string_view text_;
  ScriptFiles files_;
  ReferencedFiles& referenced_;
  std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();

  std::map<std::uint32_t, Span> unchecked_;  // By their start.
  std::optional<Span> own_table_;
  bool has_extra_option_in_variable_ = false;
};

}  // namespace

void read_script(CounterList& list, ReferencedFiles& referenced) {
  ScriptReader(list, referenced).read();
}

}  // namespace countercheck
