// A list of "pmc:" lines, as rocprofv3.py: parse_text reads it.
#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "jobs/lists/readers.hpp"

namespace countercheck {
namespace {

constexpr std::string_view pass_marker = "pmc:";
constexpr auto npos = std::string_view::npos;

class TextListReader {
 public:
  explicit TextListReader(CounterList& list) : list_(list), source_(list.input->source) {}

  void read_line(std::string_view line) {
    const auto code = trim(line.substr(0, line.find('#')));
    if (contains(code, pass_marker)) return read_pass(code);
    if (is_pmc_line(code)) return read_misspelt_pass(code);
    if (contains(line, pass_marker)) {
      list_.commented_passes.push_back(
          span_of(line.substr(line.find(pass_marker), pass_marker.size())));
    }
    if (!code.empty()) report_ignored(code);
  }

 private:
  Span span_of(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - source_.text.data());
    return make_span(begin, begin + part.size());
  }

  Group& start_job(Span span) {
    Job& job = list_.jobs.emplace_back();
    job.head = span;
    job.settings.push_back({"pmc", span});
    return job.groups.emplace_back(Group{span, {}});
  }

  void add_names(Group& group, std::string_view names) {
    add_requests(group, parse_requests(names, span_of(names).begin, {}));
  }

  // Every "pmc:" is dropped, and all other words are names.
  void read_pass(std::string_view code) {
    Group& group = start_job(span_of(code));
    for (auto at = code.find(pass_marker); at != npos; at = code.find(pass_marker)) {
      add_names(group, code.substr(0, at));
      code.remove_prefix(at + pass_marker.size());
    }
    add_names(group, code);
    if (group.requests.empty()) {
      add(list_.diagnostics, Rule::EmptyPass, group.span,
          "this starts a run of the application with no counters",
          "put the names on this line, or remove it");
    }
  }

  void read_misspelt_pass(std::string_view code) {
    const auto written = code.substr(0, code.find(':') + 1);
    add(list_.diagnostics, Rule::MisspeltPmc, span_of(written),
        fmt::format(
            "rocprofv3 silently ignores a line with {}; without any pass, it never starts the "
            "application",
            quote(written)),
        "write 'pmc:'")
        .fix = safe_fix("Write 'pmc:'", span_of(written), std::string(pass_marker));
    add_names(start_job(span_of(code)), code.substr(written.size()));
  }

  void report_ignored(std::string_view code) {
    const std::string filter = lower_case(trim(code.substr(0, code.find(':'))));
    const bool is_filter = contains(code, ":") && is_one_of(filter, {"range", "gpu", "kernel"});
    if (is_filter && ends_with(code, ":")) return;  // An empty one loses nothing.
    Diagnostic& diagnostic =
        add(list_.diagnostics, Rule::IgnoredLine, span_of(code),
            "rocprofv3 silently ignores a line without 'pmc:'", "start it with 'pmc:' or '#'");
    if (is_filter) {
      diagnostic.message = fmt::format(
          "'{}:' is a filter of the older rocprof: rocprofv3 silently ignores it", filter);
      diagnostic.help = filter == "gpu"     ? "write NAME:device=0"
                        : filter == "range" ? "pass --kernel-iteration-range to rocprofv3"
                                            : "pass --kernel-include-regex to rocprofv3";
      return;
    }
    const auto is_like_a_counter = [](std::string_view word) {
      return is_upper_case(word[0]) && !contains(parse_requested_name(word).counter, "=");
    };
    const auto words = split(code, " \t,;\\");
    if (list_.jobs.empty() || words.empty() ||
        !std::all_of(words.begin(), words.end(), is_like_a_counter)) {
      return;
    }
    diagnostic.severity = Severity::Error;
    diagnostic.message =
        "a pass cannot go on in the next line: rocprofv3 silently drops these counters";
    diagnostic.help = "join the lines, or start this one with 'pmc:'";
  }

  CounterList& list_;
  const Source& source_;
};

}  // namespace

void read_text_list(CounterList& list) {
  const Source& source = list.input->source;
  TextListReader reader(list);
  for (std::uint32_t line = 1;
       line <= source.line_starts.size() && list.diagnostics.size() <= max_findings; ++line) {
    reader.read_line(slice(source.text, line_span(source, line)));
  }
  if (list.jobs.empty()) {
    list.diagnostics.clear();
    list.commented_passes.clear();
    add(list.diagnostics, Rule::NoPasses, {},
        "no line has 'pmc:': rocprofv3 exits with status 0 and never starts the application",
        "write a line such as 'pmc: SQ_WAVES' for each pass");
  }
}

}  // namespace countercheck
