#include "driver/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "driver/check.hpp"
#include "lists/python_values.hpp"
#include "report/json_writer.hpp"
#include "support/error.hpp"

namespace countercheck {
namespace {

constexpr auto one_line = JsonWriter::Layout::Inline;
constexpr int max_option_depth = 64;

void write_value(JsonWriter& json, const YamlNode& node, int depth = 0) {
  if (depth > max_option_depth) throw Error("an option of a job is nested too deeply");
  if (node.kind == YamlKind::Null) return void(json.null());
  if (node.kind == YamlKind::Scalar) {
    const auto literal = python_literal(node);
    return void(literal ? json.raw(*literal) : json.text(node.value));
  }
  if (node.kind == YamlKind::Sequence) {
    json.begin_array(one_line);
    for (const YamlNode* item : node.children) write_value(json, *item, depth + 1);
  } else {
    json.begin_object(one_line);
    for (const YamlEntry& entry : python_entries(node)) {
      write_value(json.key(entry.key->value), *entry.value, depth + 1);
    }
  }
  json.end();
}

std::vector<std::pair<std::string, std::string>> options_of(const Job& job) {
  std::vector<std::pair<std::string, std::string>> options;
  for (const YamlEntry& entry : job.options) {
    JsonWriter json;
    if (entry.key->value == "output_format" && entry.value->kind == YamlKind::Scalar) {
      json.texts(split(entry.value->value, " ,"));
    } else {
      write_value(json, *entry.value);
    }
    options.emplace_back(entry.key->value, trim(json.take()));
  }
  std::sort(options.begin(), options.end());
  return options;
}

bool is_mended_by_a_plan(const Diagnostic& diagnostic) {
  return !applies(diagnostic.concern, Purpose::Plan);
}

/// The counters of the jobs that differ in nothing else.
struct Pool {
  PlannedJob job;
  const Document* extra;
  std::vector<std::string> names;
};

std::vector<Pool> pools_of(const CounterList& list, const std::vector<DocumentPtr>& extras) {
  std::vector<Pool> pools;
  std::map<std::vector<std::pair<std::string, std::string>>, std::size_t> by_options;
  for (std::size_t i = 0; i < list.jobs.size(); ++i) {
    const Job& job = list.jobs[i];
    Pool pool{{{}, job.multiplexed, options_of(job)}, extras[i].get(), {}};
    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) {
        for (const RequestedName& name : request.names) pool.names.emplace_back(name.text);
      }
    }
    if (pool.names.empty() && job.options.empty()) continue;
    const bool joins = !job.multiplexed && !pool.names.empty();
    const std::size_t index =
        joins ? by_options.emplace(pool.job.options, pools.size()).first->second : pools.size();
    if (index == pools.size()) {
      pools.push_back(std::move(pool));
    } else {
      pools[index].names.insert(pools[index].names.end(), pool.names.begin(), pool.names.end());
    }
  }
  return pools;
}

// Every key of a job, with its value in JSON, which is YAML too.
std::vector<std::pair<std::string, std::string>> keys_of(const PlannedJob& job) {
  auto keys = job.options;
  if (job.groups.empty()) return keys;
  JsonWriter json;
  if (job.multiplexed) json.begin_array(one_line);
  for (const Pass& group : job.groups) json.texts(group.counters);
  if (job.multiplexed) json.end();
  keys.emplace(keys.begin(), job.multiplexed ? "pmc_groups" : "pmc", trim(json.take()));
  return keys;
}

}  // namespace

std::vector<std::string> expand_patterns(const std::vector<std::string>& names,
                                         const Target& target) {
  const ArchitectureContext context(target, only_architecture(target));
  std::vector<std::string> expanded;
  for (const std::string& list : names) {
    for (const auto name : split(list, " \t\r\n,;")) {
      const auto pattern = counter_in(name);
      const std::size_t before = expanded.size();
      if (!has_wildcard(pattern)) expanded.emplace_back(name);
      for (const auto counter : has_wildcard(pattern) ? context.scope.counter_names()
                                                      : std::vector<std::string_view>()) {
        if (matches_pattern(counter, pattern)) {
          expanded.push_back(std::string(counter).append(name.substr(pattern.size())));
        }
      }
      if (expanded.size() == before) expanded.emplace_back(name);
    }
  }
  return expanded;
}

std::optional<Plan> plan_list(CounterList list, const Settings& settings, Report& report) {
  const Target& target = *settings.target;
  const std::string& architecture = only_architecture(target);
  Checked checked = check_counter_list(list, settings);
  Diagnostics& found = checked.file.diagnostics;
  found.erase(std::remove_if(found.begin(), found.end(), is_mended_by_a_plan), found.end());

  add_to_report(report, checked);
  check_extras(settings, report);
  if (count(report, Severity::Error) > 0) return std::nullopt;

  Plan plan{{}, 0, checked.job_extras};
  for (Pool& pool : pools_of(list, checked.job_extras)) {
    ArchitectureContext context(target, architecture, pool.extra);
    Passes passes = plan_passes(context, pool.names);
    const bool one_run = pool.job.multiplexed || passes.passes.empty();
    plan.lower_bound += one_run ? 1 : passes.lower_bound;
    if (one_run) {
      plan.jobs.push_back({std::move(passes.passes), pool.job.multiplexed, pool.job.options});
      continue;
    }
    for (Pass& pass : passes.passes) {
      plan.jobs.push_back({{std::move(pass)}, false, pool.job.options});
    }
  }
  if (plan.jobs.empty()) throw Error("there is no counter to plan");
  return plan;
}

std::string write_plan(const std::vector<PlannedJob>& jobs, std::string_view path) {
  std::string text;
  if (ends_with(path, ".json")) {
    JsonWriter json;
    json.begin_object().key("jobs").begin_array();
    for (const PlannedJob& job : jobs) {
      json.begin_object(one_line);
      for (const auto& [key, value] : keys_of(job)) json.key(key).raw(value);
      json.end();
    }
    return json.end().end().take();
  }
  if (ends_with(path, ".yaml") || ends_with(path, ".yml")) {
    for (const PlannedJob& job : jobs) {
      const char* lead = "- ";
      for (const auto& [key, value] : keys_of(job)) {
        text += fmt::format("{}{}: {}\n", std::exchange(lead, "  "), yaml_text(key), value);
      }
    }
    return "jobs:\n" + text;
  }
  if (!ends_with(path, ".txt")) {
    throw Error("rocprofv3 takes only a list whose name ends in .json, .yaml, .yml or .txt");
  }
  for (const PlannedJob& job : jobs) {
    if (job.multiplexed || !job.options.empty()) {
      throw Error("a .txt list cannot keep the jobs' other keys: write .yaml or .json");
    }
    text += "pmc: " + join(job.groups.front().counters, " ") + "\n";
  }
  return text;
}

}  // namespace countercheck
