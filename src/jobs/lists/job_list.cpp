// rocprofv3 reads these with Python: merge keys work, the last of two keys wins, and plain words
// have types. A key with no value counts as not set, and an unknown one is never looked at
// (rocprofv3.py: parse_yaml, get_args and run).
#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/yaml/yaml_errors.hpp"
#include "jobs/lists/job_values.hpp"
#include "jobs/lists/python_values.hpp"
#include "jobs/lists/python_yaml.hpp"
#include "jobs/lists/readers.hpp"
#include "model/catalog/job_keys.hpp"
#include "model/input/keys.hpp"

namespace countercheck {
namespace {

class JobListReader {
 public:
  explicit JobListReader(CounterList& list)
      : list_(list), diagnostics_(list.diagnostics), source_(list.input->source) {}

  void read(const YamlNode& root) {
    const std::vector<YamlEntry> entries = entries_in_force(root);
    const auto jobs = std::find_if(entries.begin(), entries.end(),
                                   [](const YamlEntry& one) { return one.key->value == "jobs"; });
    if (jobs == entries.end()) {
      add(diagnostics_, Rule::NoPasses, head_of(root),
          fmt::format("there is no 'jobs' list: {}", crashes),
          value_at(root, root_key) != nullptr
              ? "these are definitions: give them with -E, and name the counters"
              : "start with 'jobs:', and under it '- pmc: [NAME, …]' for each pass");
    } else if (jobs->value->kind != YamlKind::Scalar && jobs->value->children.empty()) {
      add(diagnostics_, Rule::NoPasses, jobs->value->site,
          "'jobs' is empty: rocprofv3 never starts the application",
          "add '- pmc: [NAME, …]' for each pass");
    } else if (expect_kind(*jobs->value, YamlKind::Sequence, "'jobs'", crashes, diagnostics_)) {
      for (const YamlEntry& entry : entries) {
        if (!is_one_of(entry.key->value, {"jobs", "version"})) report_beside_jobs(entry);
      }
      for (const YamlNode* item : jobs->value->children) {
        if (expect_kind(*item, YamlKind::Map, "a job", crashes, diagnostics_)) read_job(*item);
      }
    }
  }

 private:
  void report_beside_jobs(const YamlEntry& entry) {
    if (is_used_by_alias(*entry.value)) return;
    const std::string& key = entry.key->value;
    const bool is_like_jobs = !nearest(key, {"jobs"}).empty();
    const bool is_like_option = is_job_key(key) || !keys_.nearest(key).empty();
    Diagnostic& diagnostic = add(diagnostics_, Rule::UnknownKey, entry.key->site,
                                 fmt::format("rocprofv3 ignores {} beside 'jobs'", quote(key)),
                                 is_like_jobs     ? "put all jobs in the one list under 'jobs'"
                                 : is_like_option ? "indent it into a job"
                                                  : "if it is a remark, make it a comment");
    if (!is_like_jobs && !is_like_option) diagnostic.severity = Severity::Note;
  }

  // A key may exist only to hold anchors.
  bool is_used_by_alias(const YamlNode& value) const {
    const auto& nodes = list_.input->yaml.nodes;
    return std::any_of(nodes.begin(), nodes.end(), [&](const YamlNode& node) {
      return node.is_alias && value.site.begin <= node.span.begin &&
             node.span.end <= value.site.end;
    });
  }

  std::vector<YamlEntry> entries_in_force(const YamlNode& map) {
    std::map<std::string_view, const YamlNode*> seen;
    for (const YamlEntry& entry : entries_of(map)) {
      const auto [first, is_new] = seen.emplace(entry.key->value, entry.key);
      if (is_new || entry.key->value == "<<") continue;
      add(diagnostics_, Rule::RepeatedKey, entry.key->site,
          fmt::format("{} is repeated: only the last is read", quote(entry.key->value)),
          "keep one of the two; if a new job starts here, give it a '-'")
          .related.push_back({first->second->site, "this one is lost"});
    }
    return python_entries(map);
  }

  void read_job(const YamlNode& map) {
    Job job;
    job.head = head_of(map);
    const std::size_t findings_before = diagnostics_.size();
    for (const YamlEntry& entry : entries_in_force(map)) {
      const std::string& key = entry.key->value;
      if (key != "pmc" && key != "pmc_groups") {
        job.options.push_back(entry);
        check_key(entry);
      }
      if (entry.value->kind != YamlKind::Null) read_setting(entry, job);
    }
    const auto is_fault = [](const Diagnostic& one) { return one.severity > Severity::Note; };
    const auto own_findings = diagnostics_.begin() + static_cast<std::ptrdiff_t>(findings_before);
    job.is_incomplete = std::any_of(own_findings, diagnostics_.end(), is_fault);
    list_.jobs.push_back(std::move(job));
  }

  void read_setting(const YamlEntry& entry, Job& job) {
    const std::string& key = entry.key->value;
    const YamlNode& value = *entry.value;
    job.settings.push_back({key, entry.key->site, is_true_in_python(value)});
    if (value.kind == YamlKind::Scalar) job.settings.back().text = value.value;
    if (key == "pmc") return read_pmc(entry, job);
    if (key == "pmc_groups") return read_groups(value, job);
    if (!check_job_value(entry, *list_.input, diagnostics_)) return;
    if (key == "extra_counters") job.extra_counters = {value.value, value.span, &value};
    if (key == "att_perfcounters") job.thread_trace_counters = requests_in(value);
  }

  // rocprofv3.py: patch_args takes one inner list for the names, and run takes several for groups.
  void read_pmc(const YamlEntry& pmc, Job& job) {
    const auto& items = pmc.value->children;
    const auto is_inner_list = [](const YamlNode* item) {
      return item->kind == YamlKind::Sequence;
    };
    if (pmc.value->kind != YamlKind::Sequence || items.empty() || !is_inner_list(items.front())) {
      return job.groups.push_back(read_group(*pmc.value, pmc.key->site, "'pmc'"));
    }
    job.nested_pmc = head_of(*items.front());
    if (items.size() > 1) return read_groups(*pmc.value, job);
    job.groups.push_back(read_group(*items.front(), pmc.key->site, "'pmc'"));
  }

  void check_key(const YamlEntry& entry) {
    const std::string& key = entry.key->value;
    if (is_job_key(key)) return;
    if (const auto colon = key.find(':'); is_job_key(key.substr(0, colon))) {
      add(diagnostics_, Rule::UnknownKey, entry.key->site,
          fmt::format("rocprofv3 reads {} as one unknown key, and ignores it", quote(key)),
          advice_on_colon(key.substr(colon + 1)))
          .severity = Severity::Error;
      return;
    }
    const auto suggestion =
        is_one_of(key, {"counters", "counter", "metrics"}) ? "pmc" : keys_.nearest(key);
    // One more kind of trace is likelier than a typo that leaves the suffix whole.
    const bool is_other_trace =
        ends_with(key, "_trace") && !suggestion.empty() && key[0] != suggestion[0];
    if (suggestion.empty() || is_other_trace) return report_unfamiliar(entry);
    Diagnostic& diagnostic = add(diagnostics_, Rule::UnknownKey, entry.key->site,
                                 fmt::format("rocprofv3 ignores the unknown key {}", quote(key)),
                                 did_you_mean(suggestion));
    diagnostic.fix = guessed_fix(entry.key->span, suggestion);
    if (suggestion == "pmc" || suggestion == "pmc_groups") diagnostic.severity = Severity::Error;
  }

  // Later releases add keys, so this is no more than a note.
  void report_unfamiliar(const YamlEntry& entry) {
    if (is_collecting_key(entry.key->value) || entry.value->anchored) return;
    add(diagnostics_, Rule::UnknownKey, entry.key->site,
        fmt::format("rocprofv3 silently ignores {}, unless a release after ROCm 7.0 added that key",
                    quote(entry.key->value)),
        "a job's keys are the long options of 'rocprofv3 --help', with '_' for '-'")
        .severity = Severity::Note;
  }

  std::vector<Request> requests_in(const YamlNode& text) const {
    const bool quoted =
        text.style == YamlStyle::SingleQuoted || text.style == YamlStyle::DoubleQuoted;
    const std::uint32_t start = text.span.begin + (quoted ? 1 : 0);
    const bool verbatim = source_.text.compare(start, text.value.size(), text.value) == 0;
    const std::string_view names = std::string_view(text.value).substr(0, text.value.find('#'));
    return parse_requests(names, verbatim ? std::optional(start) : std::nullopt, text.span);
  }

  Group read_group(const YamlNode& list, Span span, const std::string& what,
                   TextMeans meaning = TextMeans::OneList) {
    Group group{span, {}};
    if (list.kind == YamlKind::Scalar) {
      report_text_for_list(list, what, meaning, *list_.input, diagnostics_);
      group.requests = requests_in(list);
      return group;
    }
    if (!expect_kind(list, YamlKind::Sequence, what, crashes, diagnostics_)) return group;
    for (const YamlNode* item : list.children) {
      if (item->kind != YamlKind::Scalar || python_literal(*item)) {
        add(diagnostics_, Rule::WrongType, head_of(*item),
            fmt::format("this is not text to Python: {}", crashes),
            item->kind == YamlKind::Sequence
                ? "make each pass a job of its own, or use 'pmc_groups'"
                : "write a name, in quotes");
        continue;
      }
      add_requests(group, requests_in(*item));
      if (contains(item->value, "#")) {
        add(diagnostics_, Rule::DroppedText, item->span,
            "rocprofv3 drops every name after a '#', in later items too",
            "put the comment outside the quotes");
      }
    }
    return group;
  }

  void read_groups(const YamlNode& groups, Job& job) {
    if (!expect_kind(groups, YamlKind::Sequence, "'pmc_groups'", crashes, diagnostics_)) return;
    job.multiplexed = true;
    for (const YamlNode* item : groups.children) {
      // Several bare names may be meant as one group.
      job.groups.push_back(
          read_group(*item, head_of(*item), "a group", TextMeans::ListOrPartOfOne));
    }
  }

  CounterList& list_;
  Diagnostics& diagnostics_;
  const Source& source_;

  Suggester keys_{job_keys()};
};

}  // namespace

void read_job_list(CounterList& list) {
  const Input& input = *list.input;
  if (!is_json(input) && !python_reads_yaml(input.source, input.yaml, list.diagnostics)) return;
  JobListReader(list).read(*input.yaml.root);
}

}  // namespace countercheck
