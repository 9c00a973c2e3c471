#include "jobs/lists/command_job.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "jobs/lists/command_form.hpp"
#include "jobs/lists/readers.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/gpu.hpp"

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

// What a template has in place of names, such as @COUNTERS@, or a word that sed or xargs replaces.
bool is_placeholder(std::string_view word, std::string_view script) {
  for (const auto& [before, after] :
       {std::pair{"s/", "/"}, {"s|", "|"}, {"-I ", " "}, {"-I", " "}}) {
    if (!word.empty() && contains(script, fmt::format("{}{}{}", before, word, after))) return true;
  }
  const auto is_wrapped = [&](std::string_view mark) {
    return word.size() > 2 * mark.size() && starts_with(word, mark) && ends_with(word, mark);
  };
  return is_wrapped("@") || is_wrapped("%") || is_wrapped("__");
}

enum class LetterCase : std::uint8_t { AsWritten, Upper };

class JobReader {
 public:
  JobReader(const ProfilerCommand& command, ScriptContext& script)
      : command_(command), script_(script) {}

  CommandJob read() {
    job_.head = command_.program;
    job_.is_incomplete = command_.has_unknown_parts;
    job_.is_own_run = command_.is_own_run;
    for (const ProfilerOption& option : command_.options) read_option(option);
    if (command_.unknown_options != nullptr) pass_over(command_.unknown_options->site);
    check_command_form(command_, result_.diagnostics);
    if (job_.groups.empty() && job_.thread_trace_counters.empty() &&
        find_setting(job_, "input") == nullptr && find_setting(job_, "extra_counters") == nullptr) {
      return std::move(result_);
    }
    if (script_.other_definitions) pass_over(command_.program);
    // An unknown word after --pmc may go on with options.
    const bool may_have_extra_option =
        contains(script_.text, "-E ") || contains(script_.text, "--extra");
    job_.has_unknown_definitions |= command_.unknown_options != nullptr ||
                                    script_.other_definitions ||
                                    (command_.has_unknown_names && may_have_extra_option &&
                                     find_setting(job_, "extra_counters") == nullptr);
    try {
      read_definitions();
      read_list();
    } catch (const Error& error) {
      job_.has_unknown_definitions = true;
      add(result_.diagnostics, Rule::InvalidJob, job_.head, error.what()).severity =
          Severity::Warning;
    }
    result_.job = std::move(job_);
    return std::move(result_);
  }

 private:
  void pass_over(Span span) {
    if (!result_.unchecked) result_.unchecked = span;
  }

  void read_option(const ProfilerOption& option) {
    job_.settings.push_back(setting_of(option));
    if (option.key == "pmc") job_.groups.push_back(group_of_option(option));
    if (option.key == "att_perfcounters" && !option.values.empty()) {
      job_.thread_trace_counters = requests_in(option.values.front(), LetterCase::Upper);
    }
    // ROCm 6.4 takes any unique start of an option's name.
    job_.has_unknown_definitions |= starts_with(option.key, "ex") && option.key != "extra_counters";
    if (command_.is_own_run) read_target_option(option, job_.settings.back().text.value_or(""));
  }

  void read_target_option(const ProfilerOption& option, const std::string& value) {
    const KnownGpu* gpu =
        option.key == "gpu" ? find_known_gpu(value.substr(0, value.find(':'))) : nullptr;
    if (gpu != nullptr) job_.architecture = gpu->architecture;
    if (option.key == "arch" && looks_like_architecture(normal_architecture(value))) {
      job_.architecture = normal_architecture(value);
    }
    if (option.key == "rocm") job_.release = value;
    if (!is_one_of(option.key, {"table", "config"})) return;
    job_.has_unknown_definitions = true;
    pass_over(option.site);
  }

  std::vector<Request> requests_in(const OptionValue& value,
                                   LetterCase letters = LetterCase::AsWritten) {
    std::string& text = script_.texts.emplace_back(value.text.substr(0, value.text.find('#')));
    if (letters == LetterCase::Upper) text = upper_case(text);
    std::vector<Request> known;
    for (Request& request : parse_requests(text, 0, {})) {
      request.span = origin_of(*value.argument, slice(value.text, request.span));
      request.is_from_branch = value.argument->is_from_branch;
      if (command_.is_own_run && (starts_with(request.text, "@") || has_wildcard(request.text))) {
        request.names = {parse_requested_name(request.text)};
      }
      if (is_known(request.text)) {
        known.push_back(std::move(request));
      } else {
        pass_over(value.argument->site);
      }
    }
    return known;
  }

  // Without "--", the application and its arguments follow the names.
  Group group_of_option(const ProfilerOption& option) {
    Group group{option.site, {}};
    for (const OptionValue& value : option.values) {
      const bool is_replaced = is_placeholder(value.text, may_replace_words_ ? script_.text : "");
      const bool is_plain = is_known(value.text) && !is_replaced;
      if (!command_.names_application && is_plain && !looks_like_counter(value.text)) break;
      group.has_unknown_names |= !is_plain;
      if (is_replaced) {
        pass_over(value.argument->site);
      } else {
        add_requests(group, requests_in(value));
      }
    }
    return group;
  }

  ScriptFiles::Lookup look_up(const ProfilerOption* option) {
    if (option == nullptr || option->values.empty()) return {ScriptFiles::State::NotKnown, {}};
    const OptionValue& value = option->values.front();
    ScriptFiles::Lookup file =
        script_.files.find(*value.argument, value.text, command_.runs_elsewhere);
    if (file.state == ScriptFiles::State::NotKnown) pass_over(value.argument->site);
    if (file.state == ScriptFiles::State::Missing) {
      add(result_.diagnostics, Rule::InvalidJob, origin_of(*value.argument, value.text),
          fmt::format("there is no {} beside the script or in the working folder: rocprofv3 fails "
                      "unless it is there when the job runs",
                      quote(value.text)),
          "the path counts from the folder in which rocprofv3 runs")
          .severity = Severity::Warning;
    }
    return file;
  }

  void read_definitions() {
    const ProfilerOption* option = last_of("extra_counters");
    const auto [state, path, text] = look_up(option);
    if (state == ScriptFiles::State::Found) {
      job_.definitions = script_.referenced.definitions_in(path);
    }
    if (state == ScriptFiles::State::Written) {
      job_.definitions = read_document(path, text->text);
      job_.written_definitions = std::make_shared<Argument>(*text);
    }
    job_.has_unknown_definitions |= option != nullptr && !job_.definitions;
  }

  void read_list() {
    const auto [state, path, text] = look_up(last_of("input"));
    if (state == ScriptFiles::State::Found) job_.list = script_.referenced.list_in(path);
    if (state != ScriptFiles::State::Written) return;
    const bool has_known_ending = is_known(file_extension(path)) && !file_extension(path).empty();
    Input input = read_input({path, text->text, has_known_ending || is_known(path)}, Role::List);
    job_.list =
        std::make_shared<CounterList>(read_counter_list(std::move(input), &script_.referenced));
    job_.written_list = std::make_shared<Argument>(*text);
  }

  // Returns the one that counts.
  const ProfilerOption* last_of(std::string_view key) {
    const ProfilerOption* last = nullptr;
    for (auto option = command_.options.rbegin(); option != command_.options.rend(); ++option) {
      if (option->key != key) continue;
      if (last == nullptr) last = &*option;
      if (setting_of(*option).text == setting_of(*last).text) continue;
      job_.has_unknown_definitions |= key == "extra_counters";
      if (command_.is_own_run) {
        pass_over(option->site);
        continue;
      }
      add(result_.diagnostics, Rule::OverriddenOption, option->site,
          fmt::format("rocprofv3 reads only the last {}, and silently drops this one",
                      truncated(slice(script_.text, last->span))),
          key == "input" ? "put all passes in one list"
                         : "merge the files, or use 'countercheck run', which takes several")
          .related.push_back({last->site, "this one counts"});
    }
    return last;
  }

  const ProfilerCommand& command_;
  ScriptContext& script_;
  bool may_replace_words_ = contains(script_.text, "sed ") || contains(script_.text, "xargs ");
  Job job_;
  CommandJob result_;
};

}  // namespace

CommandJob read_command_job(const ProfilerCommand& command, ScriptContext& script) {
  return JobReader(command, script).read();
}

}  // namespace countercheck
