#include "driver/run.hpp"

#include "catalog/agents.hpp"
#include "support/error.hpp"

namespace countercheck {

namespace {

std::vector<Gpu> local_gpus() {
  try {
    return read_topology(local_topology);
  } catch (const Error&) {
    return {};  // The user has named the GPU, so a dry run needs none.
  }
}

}  // namespace

PreparedRun prepare_run(CounterRequest request, const LaunchOptions& options,
                        Preferences preferences) {
  PreparedRun run;
  run.settings = settings_for_command(preferences);
  if (run.settings.target->architectures.empty()) {
    preferences.target.gpus = {"local"};
    run.settings = settings_for_command(preferences);
  }
  run.settings.purpose = Purpose::Run;
  Target target = *run.settings.target;
  if (target.machine.empty()) target.machine = local_gpus();
  run.list = requested_list(std::move(request), target);
  adopt_job_definitions(run.list, target);
  run.settings.target = std::make_shared<const Target>(std::move(target));
  for (const std::string& key : drop_overridden_keys(run.list, options)) {
    run.settings.log(LogLevel::Warn, "the command line overrides the list's " + quote(key));
  }
  run.planned = plan_list(run.list, run.settings);
  return run;
}

std::vector<std::string> eval_command(const PreparedRun& run, const LaunchOptions& options,
                                      const Preferences& preferences) {
  constexpr std::size_t most_named = 40;
  const TargetOptions& stated = preferences.target;
  std::vector<std::string> words{"countercheck", "eval", results_folder(run.list, options)};
  for (const DocumentPtr& extra : run.settings.target->extras) {
    words.insert(words.end(), {"-E", extra->source.name});
  }
  const auto last = [](const std::vector<std::string>& values) {
    return values.empty() ? std::string() : values.back();
  };
  for (const auto& [flag, value] : {std::pair{"--gpu", last(stated.gpus)},
                                    {"--rocm", last(stated.releases)},
                                    {"--table", stated.table}}) {
    if (!value.empty() && value != "local") words.insert(words.end(), {flag, value});
  }
  for (const std::string& rule : preferences.ignored_rules) {
    words.insert(words.end(), {"--ignore", rule});
  }
  std::vector<std::string_view> names;
  for (const PlannedJob& job : run.planned.plan->jobs) {
    for (const Pass& group : job.groups) {
      for (const std::string& request : group.counters) {
        names.push_back(parse_requested_name(request).counter);
      }
    }
  }
  if (!names.empty() && names.size() <= most_named) {
    words.insert(words.end(), {"--counter", join(names, ",")});
  }
  return words;
}

}  // namespace countercheck
