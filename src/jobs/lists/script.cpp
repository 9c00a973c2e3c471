// The profiler commands of a job script. Nothing is run, and what cannot be known gets a note,
// since a false error is worse than a miss.
#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jobs/lists/command_form.hpp"
#include "jobs/lists/command_job.hpp"
#include "jobs/lists/readers.hpp"
#include "jobs/shell/follow.hpp"
#include "model/catalog/release.hpp"

namespace countercheck {
namespace {

// The line up to this offset.
std::string_view line_before(std::string_view text, std::size_t at) {
  constexpr std::size_t longest = 4096;
  const std::string_view before = text.substr(at - std::min(at, longest), std::min(at, longest));
  return before.substr(before.find_last_of("\r\n") + 1);
}

bool is_in_comment(std::string_view text, std::size_t at) {
  const std::string_view before = line_before(text, at);
  return starts_with(trim(before), "#") || contains(before, " # ");
}

std::optional<Span> find_other_definitions(std::string_view text) {
  for (const std::string_view sign : {"ROCPROFILER_METRICS_PATH=", "alias rocprofv3="}) {
    for (auto at = text.find(sign); at != text.npos; at = text.find(sign, at + 1)) {
      if (!is_in_comment(text, at)) return make_span(at, at + sign.size());
    }
  }
  return std::nullopt;
}

// "6.4.1" for the module rocm/6.4.1-beta. Empty for one that has no rules here.
std::string release_named(std::string_view module) {
  const std::string version(module.substr(0, module.find_first_not_of("0123456789.")));
  const auto release = find_release(version);
  return release && contains(version, ".") ? version : "";
}

// All that the verdict on a job depends on, in one script.
std::string identity_of(const Job& job) {
  std::string key = fmt::format("{} {} {} {}", job.head.begin, job.release,
                                job.has_unknown_definitions, job.is_incomplete);
  for (const Setting& setting : job.settings) {
    key +=
        " " + setting.name +
        (is_one_of(setting.name, {"output_file", "output_directory"}) ? ""
                                                                      : setting.text.value_or(""));
  }
  for (const Group& group : job.groups) {
    for (const Request& request : group.requests) {
      key += fmt::format(" {}@{}", request.text, request.span.begin);
    }
  }
  for (const auto& file : {job.written_definitions, job.written_list}) {
    key += file ? file->text : "";
  }
  return key;
}

class ScriptReader {
 public:
  ScriptReader(CounterList& list, ReferencedFiles& referenced)
      : list_(list),
        text_(list.input->source.text),
        context_{text_, ScriptFiles(list.input->source), referenced, *texts_,
                 find_other_definitions(text_)} {}

  void read() {
    const ShellScript script = parse_shell(text_);
    list_.commands = script.commands;
    list_.texts = texts_;
    follow_script(script, list_.input->source,
                  [&](const ExpandedCommand& command) { follow(command); });
    for (const Span branch : branches_) {
      if (list_.branches.empty() || list_.branches.back().end <= branch.begin) {
        list_.branches.push_back(branch);
      }
    }
    const Span unread = script.unread.value_or(make_span(text_.size(), text_.size()));
    if (contains(slice(text_, unread), "rocprofv3") || contains(slice(text_, unread), "--pmc")) {
      add(list_.diagnostics, Rule::UncheckedArgument, {unread.begin, unread.begin + 1},
          "the script is not checked from this command on, since its end cannot be found",
          "look for a quote or a bracket that is never closed");
    }
    find_unreached_commands(unread.begin);
    report_unchecked();
    point_at_names_of_turns();
    list_.mentions = find_mentions(list_);
  }

 private:
  /// How far all ways to run one command were followed.
  struct Coverage {
    std::optional<Span> unchecked;
    std::optional<Span> unchecked_if_unreached;
    bool is_reached = false;
  };

  void note_coverage(Span program, std::optional<Span> unchecked, const ExpandedCommand& command) {
    Coverage& coverage = coverage_[program];
    coverage.is_reached |= !command.is_unreached;
    std::optional<Span>& first =
        command.is_unreached ? coverage.unchecked_if_unreached : coverage.unchecked;
    if (!first) first = unchecked;
  }

  // Those that a profiler has got, or that are only shown to people.
  void note_seen_words(const std::vector<Argument>& words) {
    for (const Argument& word : words) {
      for (auto at = word.text.find("rocprofv3"); at != std::string::npos;
           at = word.text.find("rocprofv3", at + 1)) {
        seen_programs_.insert(word.origins[at]);
      }
    }
  }

  void follow(const ExpandedCommand& command) {
    const auto profilers = find_profiler_commands(command.arguments);
    for (const ProfilerCommand& profiler : profilers) read_command(profiler, command);
    if (!profilers.empty()) return note_seen_words(command.arguments);
    if (command.printed && command.outputs.empty()) note_seen_words({*command.printed});
    if (!command.is_unreached) context_.files.follow(command);
    if (const Argument* unknown = find_unknown_profiler(command.arguments)) {
      note_coverage(unknown->site, unknown->site, command);
    }
  }

  void read_command(const ProfilerCommand& profiler, const ExpandedCommand& command) {
    CommandJob read = read_command_job(profiler, context_);
    note_coverage(profiler.program, read.unchecked, command);
    check_line_ends(text_, command.span, read.diagnostics);
    for (Diagnostic& diagnostic : read.diagnostics) {
      if (reported_.emplace(diagnostic.span, diagnostic.rule).second) {
        list_.diagnostics.push_back(std::move(diagnostic));
      }
    }
    if (command.is_in_branch) branches_.insert(command.span);
    if (!read.job) return;
    Job& job = *read.job;
    job.release = release_named(job.release.empty() ? command.rocm_module : job.release);
    if (known_jobs_.insert(identity_of(job)).second) list_.jobs.push_back(std::move(job));
  }

  // Where the script gives the command to a program that is not followed, such as xargs.
  void find_unreached_commands(std::size_t end) {
    constexpr std::string_view program = "rocprofv3 ";
    for (auto at = text_.find(program); at < end; at = text_.find(program, at + 1)) {
      const std::string_view line = text_.substr(at, text_.find_first_of("\r\n", at) - at);
      const bool has_counters = contains(line, " --pmc") || contains(line, " -i ") ||
                                contains(line, " --input") || ends_with(line, " \\");
      if (!has_counters || is_in_comment(text_, at) || seen_programs_.count(at) > 0) continue;
      const Span span = make_span(at, at + program.size() - 1);
      coverage_[span].unchecked_if_unreached = span;
    }
  }

  // Where one --pmc gets other names each time, a fault of a pass lies in those.
  void point_at_names_of_turns() {
    std::map<Span, std::set<Span>> first_names;
    for (const Job& job : list_.jobs) {
      for (const Group& group : job.groups) {
        if (!group.requests.empty()) first_names[group.span].insert(group.requests.front().span);
      }
    }
    for (Job& job : list_.jobs) {
      for (Group& group : job.groups) {
        if (group.requests.empty() || first_names[group.span].size() < 2) continue;
        const Span first = group.requests.front().span;
        group.span = {first.begin, std::max(first.end, group.requests.back().span.end)};
      }
    }
  }

  void report_unchecked() {
    std::set<Span> told;
    for (const auto& [program, coverage] : coverage_) {
      const std::optional<Span> span =
          coverage.is_reached ? coverage.unchecked : coverage.unchecked_if_unreached;
      if (!span || !told.insert(*span).second) continue;
      Diagnostic& note = add(
          list_.diagnostics, Rule::UncheckedArgument, *span,
          fmt::format(
              "this command is not fully checked: {} cannot be followed without running the script",
              quote(slice(text_, *span))),
          "check its counters apart: name their files, or use 'countercheck check --pmc NAMES'");
      if (const auto& other = context_.other_definitions) {
        note.related.push_back({*other, "this may define any name"});
      }
    }
  }

  CounterList& list_;
  std::string_view text_;
  std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
  ScriptContext context_;
  std::map<Span, Coverage> coverage_;  // By the word of the program.
  std::set<Span> branches_;
  std::set<std::size_t> seen_programs_;
  // A loop or a function comes to one command many times.
  std::set<std::pair<Span, Rule>> reported_;
  std::set<std::string> known_jobs_;
};

}  // namespace

void read_script(CounterList& list, ReferencedFiles& referenced) {
  ScriptReader(list, referenced).read();
}

}  // namespace countercheck
