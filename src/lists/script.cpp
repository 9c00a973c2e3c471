// The rocprofv3 commands of a job script. Nothing is run, and what cannot be known is passed over,
// since a false error is worse than a miss.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lists/profiler_command.hpp"
#include "lists/readers.hpp"
#include "lists/script_files.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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

class ScriptReader {
 public:
  explicit ScriptReader(CounterList& list)
      : list_(list), text_(list.input->source.text), files_(list.input->source.name) {}

  void read() {
    const ShellScript script = parse_shell(text_);
    if (std::count(script.functions.begin(), script.functions.end(), "rocprofv3") > 0) return;
    for (const ShellCommand& command : script.commands) note_other_definitions(command);
    for (const ExpandedCommand& command : expand_commands(script, text_)) {
      list_.commands.push_back(command.span);
      if (const auto profiler = find_profiler_command(command.arguments)) {
        read_command(*profiler);
      } else {
        files_.follow(command, text_);
      }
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
        fmt::format("what this{} will hold is known only when the script runs, so some counters "
                    "are not checked",
                    others > 0 ? fmt::format(" and {} more", others) : ""),
        "check them apart, in their own files or with 'countercheck check --pmc NAMES'");
  }

  std::vector<Request> requests_in(const OptionValue& value, bool to_upper_case = false) {
    std::string& text = texts_->emplace_back(value.text.substr(0, value.text.find('#')));
    if (to_upper_case) text = upper_case(text);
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
      if (!names_application && is_known(value.text) && !looks_like_counter(value.text)) break;
      add_requests(group, requests_in(value));
    }
    return group;
  }

  // Empty if the file cannot be checked.
  std::string path_of(const ProfilerOption& option) {
    if (option.values.empty()) return {};
    const OptionValue& value = option.values.front();
    const auto [state, path] = files_.find(value.text);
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

  void read_files(const ProfilerOption* extra, const ProfilerOption* input, Job& job) {
    try {
      if (const std::string path = extra != nullptr ? path_of(*extra) : ""; !path.empty()) {
        DocumentPtr& document = documents_[path];
        if (!document) document = read_document(path, read_regular_file(path));
        job.definitions = document;
      }
      job.has_unknown_definitions |= extra != nullptr && !job.definitions;
      if (const std::string path = input != nullptr ? path_of(*input) : ""; !path.empty()) {
        auto& list = lists_[{path, job.definitions.get(), job.has_unknown_definitions}];
        if (!list) list = read_list(path, job);
        job.list = list;
      }
    } catch (const Error& error) {
      job.has_unknown_definitions = true;
      add(list_.diagnostics, Rule::InvalidJob, job.head, error.what()).severity = Severity::Warning;
    }
  }

  static std::shared_ptr<const CounterList> read_list(const std::string& path, const Job& command) {
    CounterList list = read_counter_list(read_input(read_named_text(path), Role::List));
    for (Job& job : list.jobs) {
      if (!job.definitions) job.definitions = command.definitions;
      job.has_unknown_definitions = command.has_unknown_definitions;
    }
    return std::make_shared<const CounterList>(std::move(list));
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
      if (option.key == "pmc")
        job.groups.push_back(group_of_option(option, command.names_application));
      if (option.key == "att_perfcounters" && !option.values.empty())
        job.thread_trace_counters = requests_in(option.values.front(), true);
      // ROCm 6.4 takes any unique start of an option's name.
      job.has_unknown_definitions |=
          starts_with(option.key, "ex") && option.key != "extra_counters";
    }
    if (job.groups.empty() && job.thread_trace_counters.empty() &&
        find_setting(job, "input") == nullptr && find_setting(job, "extra_counters") == nullptr)
      return;
    if (command.unknown_options != nullptr) pass_over(command.unknown_options->site);
    if (own_table_) pass_over(*own_table_);
    job.has_unknown_definitions |= command.unknown_options != nullptr || own_table_ ||
                                   (command.has_unknown_names && has_extra_option_in_variable_);
    const ProfilerOption* extra = last_of(command, "extra_counters", job);
    read_files(extra, last_of(command, "input", job), job);
    if (!command.names_application && !command.has_unknown_parts && needs_application(job)) {
      add(list_.diagnostics, Rule::InvalidJob, command.program,
          "there is no '--' in this command: rocprofv3 finds no application, and fails",
          "write '--' before the application; if that stands on the next line, end this one with "
          "'\\'");
    }
    list_.jobs.push_back(std::move(job));
  }

  CounterList& list_;
  std::string_view text_;
  ScriptFiles files_;
  std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
  std::map<std::string, DocumentPtr> documents_;
  std::map<std::tuple<std::string, const Document*, bool>, std::shared_ptr<const CounterList>>
      lists_;
  std::map<std::uint32_t, Span> unchecked_;  // By their start.
  std::optional<Span> own_table_;
  bool has_extra_option_in_variable_ = false;
};

}  // namespace

void read_script(CounterList& list) { ScriptReader(list).read(); }

}  // namespace countercheck
