#include "jobs/lists/command_form.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "jobs/lists/kernel_pattern.hpp"
#include "model/catalog/job_keys.hpp"

namespace countercheck {

namespace {

std::string option_for(std::string_view key) { return "--" + join(split(key, "_"), "-"); }

bool has_option(const ProfilerCommand& command, std::initializer_list<std::string_view> keys) {
  return std::any_of(command.options.begin(), command.options.end(),
                     [&](const ProfilerOption& one) { return is_one_of(one.key, keys); });
}

bool is_option_of_own_run(std::string_view key) {
  return is_one_of(key, {"pass", "dry_run", "strict", "arch", "gpu", "rocm", "table", "no_detect",
                         "config", "isolated", "ignore", "color", "log_level"});
}

// What rocprofv3 has in place of an option of the older rocprof.
std::string_view successor_of(std::string_view key) {
  constexpr std::pair<std::string_view, std::string_view> successors[] = {
      {"basenames", "truncate_kernels"}, {"roctx_trace", "marker_trace"},
      {"roctx_rename", "kernel_rename"}, {"list_basic", "list_avail"},
      {"list_derived", "list_avail"},    {"list_counters", "list_avail"},
      {"timestamp", "kernel_trace"}};
  for (const auto& [old, successor] : successors) {
    if (old == key) return successor;
  }
  return {};
}

void report_unknown_option(const ProfilerOption& option, Diagnostics& diagnostics) {
  const std::string_view successor = successor_of(option.key);
  const std::string_view meant = successor.empty() ? nearest(option.key, job_keys()) : successor;
  // Later releases keep adding such options, and the first of 6.4 have other names.
  if (meant.empty() && is_collecting_key(option.key)) return;
  Diagnostic& finding =
      add(diagnostics, Rule::UnknownOption, option.span,
          successor.empty() ? "no known rocprofv3 has this option: it refuses the command"
                            : "this option is the older rocprof's: rocprofv3 refuses the command",
          meant.empty()
              ? "an option of the application belongs after '--'; 'rocprofv3 --help' lists its own"
              : did_you_mean(option_for(meant)));
  if (!meant.empty()) finding.fix = guessed_fix(option.span, option_for(meant));
}

// rocprofiler-sdk-tool/config.cpp: get_kernel_filter_range.
bool is_iteration_range(std::string_view text) {
  const auto parts = split(text, "[], ");
  return std::all_of(parts.begin(), parts.end(), [](std::string_view part) {
    if (!contains(part, "-")) return parse_decimal(part).has_value();
    const auto ends = split(part, "-");
    return ends.size() == 2 && is_digit(ends[0].front()) && is_digit(ends[1].front());
  });
}

void check_value(const JobKey& key, const ProfilerOption::Value& value, Diagnostics& diagnostics) {
  const auto report = [&](const std::string& problem, std::string help) {
    add(diagnostics, Rule::InvalidJob, origin_of(*value.argument, value.text),
        quote(value.text) + problem, std::move(help));
  };
  if (key.choices == "NUMBER") {
    if (!parse_decimal(join(split(value.text, "_+- "), ""))) {
      report(" is no whole number: rocprofv3 refuses the command", "write it in decimal digits");
    }
  } else if (!key.choices.empty() && !has_word(key.choices, lower_case(value.text))) {
    report(
        fmt::format(" is no value of {}: rocprofv3 refuses the command", option_for(key.name)),
        fmt::format("it takes {}{}", join(split(key.choices)),
                    contains(value.text, ",") ? "; put blanks between several, not commas" : ""));
  } else if (key.name == "kernel_iteration_range" && !is_iteration_range(value.text)) {
    report(" is no range of iterations: the profiler aborts",
           "write numbers and ranges, as in \"[1,3,8-12]\"");
  } else if (ends_with(key.name, "clude_regex") && !is_kernel_pattern(std::string(value.text))) {
    report(" is no regular expression: the profiler aborts",
           "any part of a name may match, so 'gemm' is enough; write '.*' for any text");
  }
}

void check_option(const ProfilerOption& option, const ProfilerCommand& command,
                  Diagnostics& diagnostics) {
  if (!is_known(option.key) || is_one_of(option.key, {"h", "help"}) ||
      (command.is_own_run && is_option_of_own_run(option.key))) {
    return;
  }
  const JobKey* key = find_job_key(option.key);
  if (option.has_wrong_dashes || (option.has_underscore && key != nullptr)) {
    add(diagnostics, Rule::InvalidJob, option.span,
        option.has_wrong_dashes
            ? "a long option starts with two plain hyphens: rocprofv3 refuses this one"
            : "options have '-' where a job's keys have '_': rocprofv3 refuses this one",
        "write " + truncated(option.key.size() == 1 ? "-" + option.key : option_for(option.key)));
  }
  if (option.key == "pmc" && option.values.empty()) {
    add(diagnostics, Rule::EmptyPass, option.span, "this --pmc names no counter",
        "if the names stand on the next line, end this one with '\\'");
  }
  // Without "--", the application's words follow.
  if (!command.names_application || (key == nullptr && option.has_wrong_dashes)) return;
  if (key == nullptr) return report_unknown_option(option, diagnostics);
  for (const ProfilerOption::Value& value : option.values) {
    if (!is_known(value.text)) return;
    check_value(*key, value, diagnostics);
  }
}

void check_output_name(const ProfilerCommand& command, Diagnostics& diagnostics) {
  if (!command.is_parallel || command.is_own_run || command.unknown_options != nullptr ||
      has_option(command, {"profile_mpi_ranks"})) {
    return;
  }
  const ProfilerOption* name = nullptr;
  for (const ProfilerOption& option : command.options) {
    if (!is_one_of(option.key, {"output_file", "output_directory"}) || option.values.empty()) {
      continue;
    }
    const std::string_view text = option.values.front().text;
    if (option.key == "output_file") name = &option;
    if (!is_known(text) || text.find_first_of("%{") != std::string_view::npos) return;
  }
  if (name == nullptr) return;
  add(diagnostics, Rule::SharedOutput, name->site,
      "all processes write to this one name, so they overwrite each other's results",
      fmt::format("write {}_%pid%", truncated(name->values.front().text)));
}

}  // namespace

void check_command_form(const ProfilerCommand& command, Diagnostics& diagnostics) {
  for (const ProfilerOption& option : command.options) check_option(option, command, diagnostics);
  check_output_name(command, diagnostics);
  if (command.pasted_separator != nullptr) {
    add(diagnostics, Rule::InvalidJob, command.pasted_separator->site,
        "this long dash is no '--': rocprofv3 finds no application, and fails",
        "write two plain hyphens");
  }
  const bool collects = has_option(command, {"pmc", "input", "extra_counters", "att_perfcounters"});
  if (!collects || command.has_unknown_parts ||
      has_option(command, {"pid", "list_avail", "echo", "version", "help", "h"}) ||
      (command.names_application && !command.ends_at_separator)) {
    return;
  }
  add(diagnostics, Rule::InvalidJob, command.program,
      fmt::format("there is {} in this command: rocprofv3 finds no application, and fails",
                  command.names_application ? "nothing after '--'" : "no '--'"),
      "write '--' and the application; a command goes on to the next line only after a '\\' with "
      "no space behind it");
}

void check_line_ends(std::string_view script, Span command, Diagnostics& diagnostics) {
  const auto at = slice(script, command).find("\\\r\n");
  if (at == std::string_view::npos) return;
  add(diagnostics, Rule::InvalidJob, make_span(command.begin + at, command.begin + at + 1),
      "with a Windows line end after it, this '\\' continues nothing: the shell ends the command "
      "here",
      "save the script with Unix line ends, as by 'dos2unix'")
      .severity = Severity::Warning;
}

}  // namespace countercheck
