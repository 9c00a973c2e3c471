#include "planning/launch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planning/needed_definitions.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace countercheck {

namespace {

bool is_passed(const LaunchOptions& options, std::string key) {
  std::replace(key.begin(), key.end(), '_', '-');
  const auto sets_it = [&](const std::string& word) {
    return word.substr(0, word.find('=')) == "--" + key ||
           (key == "output-format" && starts_with(word, "-f"));
  };
  return std::any_of(options.profiler_options.begin(), options.profiler_options.end(), sets_it);
}

template <typename Predicate>
void remove_options(CounterList& list, Predicate is_unwanted) {
  for (Job& job : list.jobs) {
    job.options.erase(std::remove_if(job.options.begin(), job.options.end(), is_unwanted),
                      job.options.end());
  }
}

// The value of the first job that sets a key; null if none does.
const YamlNode* first_value(const CounterList& list, std::string_view key) {
  for (const Job& job : list.jobs) {
    for (const YamlEntry& entry : job.options) {
      if (entry.key->value == key && entry.value->kind != YamlKind::Null) return entry.value;
    }
  }
  return nullptr;
}

std::string stated_or_first(const std::string& stated, const CounterList& list,
                            std::string_view key) {
  const YamlNode* value = first_value(list, key);
  return stated.empty() && value != nullptr ? value->value : stated;
}

std::vector<PlannedJob> jobs_to_run(const Plan& plan, const LaunchOptions& options) {
  const std::size_t total = plan.jobs.size();
  if (options.pass.empty() && options.rank && total > 1) {
    throw Error(fmt::format(
        "the plan has {0} passes, and a parallel job cannot restart itself: launch it {0} times, "
        "with --pass 1 to --pass {0}",
        total));
  }
  if (options.pass.empty()) return plan.jobs;
  const std::uint64_t number = parse_decimal(options.pass).value_or(0);
  if (number == 0 || number > total) {
    throw Error(fmt::format("there is no pass {}: the plan has {}", quote(options.pass), total));
  }
  return {plan.jobs[number - 1]};
}

// Says where the results go, and in which format.
std::vector<std::string> output_arguments(const CounterList& list, const LaunchOptions& options,
                                          std::vector<PlannedJob>& jobs) {
  std::string folder = options.output_folder;
  std::string name = options.output_name;
  if (!options.pass.empty()) {
    folder = path_in(results_folder(list, options), "pass_" + options.pass);
  }
  if (options.rank) {
    name = stated_or_first(name, list, "output_file");
    name = fmt::format("{}{}rank_{}", name, name.empty() ? "" : "_", *options.rank);
  }
  const bool jobs_choose_format = first_value(list, "output_format") != nullptr;
  for (PlannedJob& job : jobs) {
    if (!folder.empty()) job.options.erase("output_directory");
    if (!name.empty()) job.options.erase("output_file");
    if (!jobs_choose_format) continue;
    std::string& format = job.options.try_emplace("output_format", unset_option).first->second;
    if (format == unset_option) format = R"(["csv"])";
  }
  std::vector<std::string> words;
  if (!folder.empty()) words.insert(words.end(), {"-d", folder});
  if (!name.empty()) words.insert(words.end(), {"-o", name});
  if (!jobs_choose_format && !is_passed(options, "output_format")) {
    words.insert(words.end(), {"--output-format", "csv"});
  }
  return words;
}

}  // namespace

std::set<std::string> drop_overridden_keys(CounterList& list, const LaunchOptions& options) {
  std::set<std::string> dropped;
  remove_options(list, [&](const YamlEntry& entry) {
    const std::string& key = entry.key->value;
    const bool overridden = is_passed(options, key) ||
                            (key == "output_directory" && !options.output_folder.empty()) ||
                            (key == "output_file" && !options.output_name.empty());
    if (overridden && entry.value->kind != YamlKind::Null) dropped.insert(key);
    return overridden;
  });
  return dropped;
}

void adopt_job_definitions(CounterList& list, Target& target) {
  for (const DocumentPtr& document : job_definitions(list)) target.extras.push_back(document);
  for (Job& job : list.jobs) job.definitions = nullptr;
  remove_options(list, [](const YamlEntry& entry) { return entry.key->value == "extra_counters"; });
}

Launch make_launch(const Plan& plan, const CounterList& list, const Target& target,
                   const LaunchOptions& options) {
  std::vector<PlannedJob> jobs = jobs_to_run(plan, options);
  Launch launch;
  launch.arguments = output_arguments(list, options, jobs);
  launch.arguments.insert(launch.arguments.end(), options.profiler_options.begin(),
                          options.profiler_options.end());
  launch.definitions = needed_definitions(jobs, target);
  launch.jobs = write_plan(jobs, ".json");
  return launch;
}

std::string results_folder(const CounterList& list, const LaunchOptions& options) {
  const std::string folder = stated_or_first(options.output_folder, list, "output_directory");
  return folder.empty() ? "." : folder;
}

}  // namespace countercheck
