#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "planning.hpp"
#include "planning/needed_definitions.hpp"
#include "process.hpp"
#include "support/error.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

using Words = std::vector<std::string>;

std::shared_ptr<Target> target_to_run_on(Options options, Severities& severities) {
  Settings settings = settings_of(options);
  if (settings.target->architectures.empty()) {
    options.target.gpu = "local";
    settings = settings_of(options);
  }
  severities = settings.severities;
  // The profiler gets a file written for it, so these cannot hurt.
  severities[Rule::FileTooLarge] = std::nullopt;
  auto target = std::make_shared<Target>(*settings.target);

  return target;
}

// All jobs get one file of definitions, so their own join those of -E.
void adopt_job_extras(CounterList& list, Target& target) {
  for (const DocumentPtr& extra : read_job_extras(list)) {
    if (extra && std::count(target.extras.begin(), target.extras.end(), extra) == 0)
      target.extras.push_back(extra);
  }
  for (Job& job : list.jobs) {
    job.extra_counters = {};
    const auto is_it = [](const YamlEntry& entry) { return entry.key->value == "extra_counters"; };
    job.options.erase(std::remove_if(job.options.begin(), job.options.end(), is_it),
                      job.options.end());
  }
}

std::string find_profiler(const Options& options) {
  std::string folders(environment("PATH"));
  if (!environment("ROCM_PATH").empty())
    folders += fmt::format(":{}/bin", environment("ROCM_PATH"));
  std::string program = find_program("rocprofv3", folders + ":/opt/rocm/bin:/opt/rocm/core/bin");
  if (program.empty() && !options.dry_run)
    throw Error("there is no rocprofv3 on PATH, in ROCM_PATH or in /opt/rocm");
  return program.empty() ? "rocprofv3" : program;
}

bool is_passed(const Options& options, std::string key) {
  std::replace(key.begin(), key.end(), '_', '-');
  return std::any_of(options.profiler_options.begin(), options.profiler_options.end(),
                     [&](const std::string& word) {
                       return word.substr(0, word.find('=')) == "--" + key ||
                              (key == "output-format" && starts_with(word, "-f"));
                     });
}

// rocprofv3 fails on an option that a job sets too, so the command line's wins.
void drop_overridden_keys(CounterList& list, const Options& options) {
  std::set<std::string> dropped;
  const auto is_overridden = [&](const YamlEntry& entry) {
    const std::string& key = entry.key->value;
    const bool overridden = is_passed(options, key) ||
                            (key == "output_directory" && !options.output_folder.empty()) ||
                            (key == "output_file" && !options.output.empty());
    if (overridden) dropped.insert(key);
    return overridden;
  };
  for (Job& job : list.jobs)
    job.options.erase(std::remove_if(job.options.begin(), job.options.end(), is_overridden),
                      job.options.end());
  for (const std::string& key : dropped)
    log_of(options)(LogLevel::Warn, "the command line overrides the list's " + quote(key));
}

// The first job's value for a key.
std::string job_option(const CounterList& list, std::string_view key) {
  for (const Job& job : list.jobs) {
    for (const YamlEntry& entry : job.options) {
      if (entry.key->value == key)
        return entry.value->kind == YamlKind::Scalar ? entry.value->value : "list";
    }
  }
  return {};
}

std::vector<PlannedJob> jobs_to_run(const Plan& plan, const Options& options, bool parallel) {
  const std::size_t total = plan.jobs.size();
  if (options.pass.empty() && parallel && total > 1) {
    throw Error(fmt::format(
        "the plan has {0} passes, and a parallel job cannot restart itself: launch it {0} times, "
        "with --pass 1 to --pass {0}",
        total));
  }
  if (options.pass.empty()) return plan.jobs;
  const std::uint64_t number = parse_decimal(options.pass).value_or(0);
  if (number == 0 || number > total)
    throw Error(fmt::format("there is no pass {}: the plan has {}", quote(options.pass), total));
  return {plan.jobs[number - 1]};
}

// Says where the results go. rocprofv3 fails on an option that a job sets too, so the jobs lose
// those.
Words output_options(const Options& options, const CounterList& list,
                     std::optional<std::uint64_t> rank, std::vector<PlannedJob>& jobs) {
  std::string folder = options.output_folder;
  std::string name = options.output;
  if (!options.pass.empty()) {
    if (folder.empty()) folder = job_option(list, "output_directory");
    folder = fmt::format("{}/pass_{}", folder.empty() ? "." : folder, options.pass);
  }
  if (rank) {
    if (name.empty()) name = job_option(list, "output_file");
    name = fmt::format("{}{}rank_{}", name, name.empty() ? "" : "_", *rank);
  }
  for (PlannedJob& job : jobs) {
    const auto is_overridden = [&](const auto& option) {
      return (option.first == "output_directory" && !folder.empty()) ||
             (option.first == "output_file" && !name.empty());
    };
    job.options.erase(std::remove_if(job.options.begin(), job.options.end(), is_overridden),
                      job.options.end());
  }
  for (PlannedJob& job : jobs) {
    const auto is_format = [](const auto& option) { return option.first == "output_format"; };
    if (!job_option(list, "output_format").empty() &&
        std::none_of(job.options.begin(), job.options.end(), is_format)) {
      job.options.emplace_back("output_format", R"(["csv"])");
    }
  }
  Words words;
  if (!folder.empty()) words.insert(words.end(), {"-d", folder});
  if (!name.empty()) words.insert(words.end(), {"-o", name});
  if (!is_passed(options, "output_format") && job_option(list, "output_format").empty()) {
    words.insert(words.end(), {"--output-format", "csv"});
  }
  return words;
}

// The command that turns the results into a table.
std::string eval_line(const Options& options, const CounterList& list, const Plan& plan,
                      const Target& target) {
  constexpr std::size_t most_named = 40;
  std::string folder =
      options.output_folder.empty() ? job_option(list, "output_directory") : options.output_folder;
  Words words{"countercheck", "eval", folder.empty() ? "." : folder};
  for (const DocumentPtr& extra : target.extras)
    words.insert(words.end(), {"-E", extra->source.name});
  const TargetOptions& stated = options.target;
  for (const auto& [flag, value] :
       {std::pair{"--gpu", stated.gpu}, {"--rocm", stated.rocm}, {"--table", stated.table}}) {
    if (!value.empty() && value != "local") words.insert(words.end(), {flag, value});
  }
  Words names;
  for (const PlannedJob& job : plan.jobs) {
    for (const Pass& group : job.groups) {
      for (const std::string& request : group.counters) names.emplace_back(counter_in(request));
    }
  }
  if (!names.empty() && names.size() <= most_named)
    words.insert(words.end(), {"--counter", join(names, ",")});
  return shell_line(words);
}

int check_and_run(const Options& options, std::optional<std::uint64_t> rank) {
  if (options.application.empty()) throw Error("name the application after '--'");
  const bool reports = rank.value_or(0) == 0;
  Settings settings;
  const std::shared_ptr<Target> target = target_to_run_on(options, settings.severities);
  settings.target = target;
  settings.purpose = Purpose::Run;
  CounterList list = requested_list(options, options.counters, *target);
  adopt_job_extras(list, *target);
  drop_overridden_keys(list, options);

  Report report = start_report(*target);
  check_extras(settings, report, Severity::Warning);
  const auto plan = plan_list(list, settings, report);
  if (reports) print_findings_apart(report, options);
  if (!plan || exit_status(report, options) != success) {
    if (reports) print_remark("nothing was started");
    return input_has_errors;
  }
  if (reports) print(render_plan(*plan, report), stderr);
  std::vector<PlannedJob> jobs = jobs_to_run(*plan, options, rank.has_value());
  const Words output = output_options(options, list, rank, jobs);

  int status = 0;
  {
    Words command{find_profiler(options)};
    const std::string definitions = needed_definitions(jobs, *target);
    PrivateFolder folder;
    if (!definitions.empty())
      command.insert(command.end(), {"-E", folder.add("counters.yaml", definitions)});
    command.insert(command.end(), {"-i", folder.add("jobs.json", write_plan(jobs, ".json"))});
    for (const Words& words :
         {output, options.profiler_options, Words{"--"}, options.application}) {
      command.insert(command.end(), words.begin(), words.end());
    }
    if (options.dry_run) {
      if (reports) folder.keep();
      if (reports) print(shell_line(command) + "\n");
      return success;
    }
    if (reports) log_of(options)(LogLevel::Info, "starting " + shell_line(command));
    status = run_process(command);
  }
  if (reports && status == 0) {
    print_remark(fmt::format("{}for a table of the results:\n  {}",
                             options.pass.empty() ? "" : "after the last pass, ",
                             eval_line(options, list, *plan, *target)));
  }
  return exit_like_child(status);
}

}  // namespace

int run_run(const Options& options) {
  const auto rank = parallel_rank();
  if (rank.value_or(0) == 0) return check_and_run(options, rank);
  find_profiler(options);  // This node may lack what rank 0 has.
  Options quiet = options;
  quiet.log_level = "off";
  try {
    return check_and_run(quiet, rank);
  } catch (const Error&) {
    if (!options.log_level.empty()) throw;  // To see a fault of one node, ask for a log level.
    return cannot_work;
  }
}

}  // namespace countercheck::cli
