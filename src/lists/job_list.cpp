// rocprofv3 reads these with Python: merge keys work, the last of two keys wins, and plain words
// have types.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "lists/counter_list.hpp"
#include "lists/python_values.hpp"
#include "source/json_syntax.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

// Those of ROCm 7.0. Later releases add more, so only a key near one of these is reported.
constexpr std::string_view job_keys =
    "pmc pmc_groups pmc_group_interval extra_counters advanced_thread_trace agent_index att "
    "att_activity "
    "att_buffer_size att_gpu_index att_library_path att_perfcounter_ctrl att_perfcounters "
    "att_serialize_all "
    "att_shader_engine_mask att_simd_select att_target_cu benchmark_mode collection_period "
    "collection_period_unit "
    "disable_signal_handlers echo group_by_queue hip_compiler_trace hip_runtime_trace hip_trace "
    "hsa_amd_trace "
    "hsa_core_trace hsa_finalizer_trace hsa_image_trace hsa_trace input kernel_exclude_regex "
    "kernel_include_regex "
    "kernel_iteration_range kernel_rename kernel_trace kokkos_trace list_avail log_level "
    "mangled_kernels marker_trace "
    "memory_allocation_trace memory_copy_trace minimum_output_data output_config output_directory "
    "output_file "
    "output_format pc_sampling_beta_enabled pc_sampling_interval pc_sampling_method "
    "pc_sampling_unit perfetto_backend "
    "perfetto_buffer_fill_policy perfetto_buffer_size perfetto_shmem_size_hint pid preload "
    "rccl_trace readlink realpath "
    "rocdecode_trace rocjpeg_trace rocm_root runtime_trace scratch_memory_trace sdk_soversion "
    "sdk_version "
    "selected_regions stats summary summary_groups summary_output_file summary_per_domain "
    "summary_units "
    "suppress_marker_preload sys_trace truncate_kernels version";

constexpr const char* crashes = "rocprofv3 fails with a traceback";

bool collects_something(const YamlEntry& option) {
  const std::string& key = option.key->value;
  return ends_with(key, "_trace") || starts_with(key, "att") || starts_with(key, "pc_sampling") ||
         starts_with(key, "spm") || key == "list_avail";
}

class JobListReader {
 public:
  JobListReader(CounterList& list, const Release& release)
      : list_(list),
        diagnostics_(list.diagnostics),
        source_(list.document->source),
        release_(release) {}

  void read(const YamlNode& root) {
    const std::vector<YamlEntry> entries = entries_in_force(root);
    const auto jobs = std::find_if(entries.begin(), entries.end(),
                                   [](const YamlEntry& one) { return one.key->value == "jobs"; });
    if (jobs == entries.end()) {
      add(diagnostics_, Rule::NoPasses, head_of(root),
          fmt::format("there is no 'jobs' list: {}", crashes),
          "start with 'jobs:', and under it '- pmc: [NAME, …]' for each pass");
    } else if (jobs->value->kind != YamlKind::Scalar && jobs->value->children.empty()) {
      add(diagnostics_, Rule::NoPasses, jobs->value->site,
          "'jobs' is empty: rocprofv3 never starts the application",
          "add '- pmc: [NAME, …]' for each pass");
    } else if (expect_kind(*jobs->value, YamlKind::Sequence, "'jobs'", crashes, diagnostics_)) {
      for (const YamlEntry& entry : entries) {
        if (!has_word(job_keys, entry.key->value) || entry.key->value == "version" ||
            entry.value->anchored) {
          continue;
        }
        add(diagnostics_, Rule::UnknownKey, entry.key->site,
            fmt::format("rocprofv3 ignores {} beside 'jobs'", quote(entry.key->value)),
            "indent it into a job");
      }
      for (const YamlNode* item : jobs->value->children) {
        if (expect_kind(*item, YamlKind::Map, "a job", crashes, diagnostics_)) read_job(*item);
      }
    }
  }

 private:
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
    YamlEntry pmc;
    YamlEntry groups;
    const std::size_t findings_before = diagnostics_.size();
    for (const YamlEntry& entry : entries_in_force(map)) {
      const std::string& key = entry.key->value;
      if (entry.value->kind == YamlKind::Null) continue;
      if (key == "pmc" || key == "pmc_groups") {
        (key == "pmc" ? pmc : groups) = entry;
        continue;
      }
      job.options.push_back(entry);
      check_option(entry);
      if (key == "extra_counters" &&
          expect_kind(*entry.value, YamlKind::Scalar, quote(key), crashes, diagnostics_)) {
        job.extra_counters = {entry.value->value, entry.value->span, entry.value};
      }
    }
    if (pmc) job.groups.push_back(read_group(*pmc.value, pmc.key->site, "'pmc'"));
    if (groups) read_groups(groups, pmc, job);
    const auto is_filled = [](const Group& group) { return !group.requests.empty(); };
    if (diagnostics_.size() == findings_before &&
        std::none_of(job.groups.begin(), job.groups.end(), is_filled) &&
        std::none_of(job.options.begin(), job.options.end(), collects_something)) {
      add(diagnostics_, Rule::EmptyPass, head_of(map),
          "this job runs the application but names nothing to collect",
          "add 'pmc: [NAME, …]', or remove the job");
    }
    list_.jobs.push_back(std::move(job));
  }

  void check_option(const YamlEntry& entry) {
    const std::string& key = entry.key->value;
    if (key == "output_format" && entry.value->kind == YamlKind::Scalar) {
      report_string(*entry.value, quote(key));
    }
    if (has_word(job_keys, key)) return;
    const auto suggestion =
        is_one_of(key, {"counters", "counter", "metrics"}) ? "pmc" : keys_.nearest(key);
    // One more kind of trace is likelier than a typo that leaves the suffix whole.
    if (suggestion.empty() || (ends_with(key, "_trace") && key[0] != suggestion[0])) return;
    Diagnostic& diagnostic = add(diagnostics_, Rule::UnknownKey, entry.key->site,
                                 fmt::format("rocprofv3 ignores the unknown key {}", quote(key)),
                                 did_you_mean(suggestion));
    diagnostic.fix = guessed_fix(entry.key->span, suggestion);
    if (suggestion == "pmc" || suggestion == "pmc_groups") diagnostic.severity = Severity::Error;
  }

  void report_string(const YamlNode& text, const std::string& what) {
    const bool json = ends_with(source_.name, ".json");
    std::vector<std::string> items;
    for (const auto word : split(text.value, " \t\r\n,;")) {
      items.push_back(json ? "\"" + std::string(word) + "\"" : yaml_text(word, true));
    }
    const std::string list = "[" + join(items) + "]";
    Diagnostic& diagnostic =
        add(diagnostics_, Rule::WrongType, text.site,
            what + " must be a list: rocprofv3 splits text into single letters",
            "write " + truncated(list));
    if (!text.shared && text.value.find_first_of("\"\\#") == std::string::npos) {
      diagnostic.fix = safe_fix("Make it a list", text.span, list);
    }
  }

  void add_names(Group& group, const YamlNode& text) const {
    const bool quoted =
        text.style == YamlStyle::SingleQuoted || text.style == YamlStyle::DoubleQuoted;
    const std::uint32_t start = text.span.begin + (quoted ? 1 : 0);
    const bool verbatim = source_.text.compare(start, text.value.size(), text.value) == 0;
    const std::string_view names = std::string_view(text.value).substr(0, text.value.find('#'));
    add_requests(group, names, verbatim ? std::optional(start) : std::nullopt, text.span);
  }

  Group read_group(const YamlNode& list, Span span, const std::string& what) {
    Group group{span, {}};
    if (list.kind == YamlKind::Scalar) {
      report_string(list, what);
      add_names(group, list);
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
      add_names(group, *item);
      if (contains(item->value, "#")) {
        add(diagnostics_, Rule::DroppedText, item->span,
            "rocprofv3 drops every name after a '#', in later items too",
            "put the comment outside the quotes");
      }
    }
    return group;
  }

  void read_groups(const YamlEntry& groups, const YamlEntry& pmc, Job& job) {
    if (pmc) {
      add(diagnostics_, Rule::InvalidJob, groups.key->site,
          "rocprofv3 refuses a job with both 'pmc' and 'pmc_groups'", "make two jobs of it");
    } else if (!release_.rules->has_pmc_groups) {
      add(diagnostics_, Rule::InvalidJob, groups.key->site,
          describe_release(release_.name) + " has no 'pmc_groups', and silently collects nothing",
          "make a job of each group");
    }
    if (!expect_kind(*groups.value, YamlKind::Sequence, "'pmc_groups'", crashes, diagnostics_)) {
      return;
    }
    job.multiplexed = true;
    for (const YamlNode* item : groups.value->children) {
      job.groups.push_back(read_group(*item, head_of(*item), "a group"));
      // Several bare names may be meant as one group.
      if (item->kind == YamlKind::Scalar && diagnostics_.back().fix) {
        diagnostics_.back().fix->safe = false;
      }
    }
  }

  CounterList& list_;
  Diagnostics& diagnostics_;
  const Source& source_;
  const Release& release_;
  Suggester keys_{split(job_keys)};
};

}  // namespace

bool is_job_list(const Document& document) {
  const YamlNode* root = document.yaml.root;
  if (root == nullptr || root->kind == YamlKind::Scalar) {
    return document.format != DefinitionFormat::Xml && contains(document.source.text, "pmc") &&
           contains(document.source.text, "jobs");
  }
  if (!document.counters.empty() || value_at(*root, "rocprofiler-sdk") != nullptr) return false;
  const auto has_pmc = [](const YamlNode* map) {
    return value_at(*map, "pmc") || value_at(*map, "pmc_groups");
  };
  const auto holds_jobs = [&](const YamlNode* node) {
    return std::any_of(node->children.begin(), node->children.end(), has_pmc);
  };
  return value_at(*root, "jobs") != nullptr || has_pmc(root) || holds_jobs(root) ||
         std::any_of(root->children.begin(), root->children.end(), holds_jobs);
}

CounterList read_job_list(DocumentPtr document, const Release& release) {
  CounterList list{std::move(document), {}, {}};
  const Document& file = *list.document;
  if (file.format == DefinitionFormat::Xml) {
    add(list.diagnostics, Rule::YamlSyntax, Span{0, 0}, "this is XML, not a counter list",
        "rocprofv3 -i reads 'pmc:' lines, or jobs in YAML or JSON");
    return list;
  }
  const bool too_much =
      file.yaml.root == nullptr && file.diagnostics.front().rule != Rule::YamlSyntax;
  if (!too_much && ends_with(file.source.name, ".json") &&
      !is_strict_json(file.source, list.diagnostics)) {
    return list;
  }
  if (file.yaml.root == nullptr) {
    list.diagnostics = file.diagnostics;
    return list;
  }
  JobListReader(list, release).read(*file.yaml.root);
  if (file.yaml.second_document) {
    add(list.diagnostics, Rule::ExtraDocument, *file.yaml.second_document,
        "a second YAML document starts here: rocprofv3 refuses the file",
        "put all jobs in one list");
  }
  check_ending(list, ".yaml .yml .json");
  return list;
}

}  // namespace countercheck
