#include "jobs/lists/writer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/json.hpp"
#include "jobs/lists/python_values.hpp"

namespace countercheck {

namespace {

// The recursion is bounded, even through aliases.
Json python_value(const YamlNode& node, bool from_json, std::size_t depth = 0) {
  if (depth > max_yaml_depth) throw Error("an option of a job is nested too deeply");
  if (node.kind == YamlKind::Null) return nullptr;
  if (node.kind == YamlKind::Scalar) {
    if (from_json && node.style == YamlStyle::Plain) return Json::parse(node.value);
    const auto literal = python_literal(node);
    return literal ? Json::parse(*literal) : Json(node.value);
  }
  if (node.kind == YamlKind::Sequence) {
    Json items = Json::array();
    for (const YamlNode* item : node.children) {
      items.push_back(python_value(*item, from_json, depth + 1));
    }
    return items;
  }
  Json map = Json::object();
  for (const YamlEntry& entry : python_entries(node)) {
    map[entry.key->value] = python_value(*entry.value, from_json, depth + 1);
  }
  return map;
}

Json job_as_json(const JobDraft& job) {
  Json json = Json::object();
  if (!job.groups.empty()) {
    json[job.multiplexed ? "pmc_groups" : "pmc"] =
        job.multiplexed ? Json(job.groups) : Json(job.groups.front());
  }
  for (const auto& [key, value] : job.options) json[key] = Json::parse(value);
  return json;
}

std::string flow_yaml(const Json& value) {
  if (value.is_string()) return yaml_in_ascii(value.get<std::string>());
  if (value.is_primitive()) return json_line(value);
  std::vector<std::string> items;
  for (const auto& [key, item] : value.items()) {
    items.push_back((value.is_object() ? yaml_in_ascii(key) + ": " : "") + flow_yaml(item));
  }
  return value.is_object() ? "{" + join(items) + "}" : "[" + join(items) + "]";
}

std::string write_json(const std::vector<JobDraft>& jobs) {
  Json list = Json::array();
  for (const JobDraft& job : jobs) list.push_back(job_as_json(job));
  return json_document({{"jobs", list}});
}

std::string write_yaml(const std::vector<JobDraft>& jobs) {
  std::string text = "jobs:\n";
  for (const JobDraft& job : jobs) {
    const Json json = job_as_json(job);
    const char* lead = "- ";
    for (const auto& [key, value] : json.items()) {
      text += fmt::format("{}{}: {}\n", lead, yaml_text(key), flow_yaml(value));
      lead = "  ";
    }
  }
  return text;
}

std::string write_text(const std::vector<JobDraft>& jobs) {
  const auto is_set = [](const auto& option) { return option.second != unset_option; };
  std::string text;
  for (const JobDraft& job : jobs) {
    if (job.multiplexed || std::any_of(job.options.begin(), job.options.end(), is_set)) {
      throw Error("a .txt list cannot keep the jobs' other keys: write .yaml or .json");
    }
    text += "pmc: " + join(job.groups.front(), " ") + "\n";
  }
  return text;
}

}  // namespace

JobOptions options_of(const Job& job, const CounterList& list) {
  JobOptions options;
  for (const auto& [key, value] : job.options) {
    const bool is_meant_as_list = key->value == "output_format" && value->kind == YamlKind::Scalar;
    options[key->value] = json_line(is_meant_as_list ? Json(split(value->value, " ,"))
                                                     : python_value(*value, is_json(*list.input)));
  }
  return options;
}

std::string write_list(const std::vector<JobDraft>& jobs, std::string_view path) {
  if (ends_with(path, ".json")) return write_json(jobs);
  if (ends_with(path, ".yaml") || ends_with(path, ".yml")) return write_yaml(jobs);
  if (ends_with(path, ".txt")) return write_text(jobs);
  throw Error("rocprofv3 takes only a list whose name ends in .json, .yaml, .yml or .txt");
}

}  // namespace countercheck
