#include "collect/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "collect/result_files.hpp"
#include "model/catalog/agents.hpp"
#include "model/catalog/installation.hpp"

namespace countercheck {

namespace {

std::vector<Gpu> local_gpus() {
  try {
    return read_topology(local_topology);
  } catch (const Error&) {
    return {};  // The user has named the GPU, so a dry run needs none.
  }
}

// Definitions in another release's format would be ignored in silence.
bool adopt_release(const std::string& version, const Settings& settings, Preferences& preferences) {
  const auto real = find_release(version);
  if (!real) return false;
  const Targets targets = all_targets(settings);
  const auto is_real = [&](const auto& target) { return target->release.version == real->version; };
  if (std::all_of(targets.begin(), targets.end(), is_real)) return false;
  if (std::none_of(targets.begin(), targets.end(), is_real)) {
    preferences.log(
        LogLevel::Warn,
        fmt::format("the rocprofv3 that runs is that of {}, so its rules hold, and not those of {}",
                    describe_release(version), describe_release(settings.target->release.name)));
  }
  preferences.target.releases = {version};
  return true;
}

// The folder up to the first part that the profiler fills in.
std::string known_part_of(const std::string& folder) {
  const auto key = folder.find_first_of("%{");
  if (key == std::string::npos) return folder;
  const auto end = folder.rfind('/', key);
  return end == std::string::npos ? "." : folder.substr(0, std::max<std::size_t>(end, 1));
}

// The profiler would notice only once the application has run.
void require_result_folders(const Plan& plan, const LaunchOptions& options) {
  for (const PlannedJob& job : plan.jobs) {
    std::string folder = known_part_of(results_folder(job, options));
    for (; !is_folder(folder) && folder != parent_folder(folder); folder = parent_folder(folder)) {
      if (is_file(folder)) {
        throw Error(fmt::format("the results cannot go into '{}': it is a file, not a folder",
                                printable(folder)));
      }
    }
  }
}

// The records of the run have the rest.
std::vector<std::string> options_for_eval(const PreparedRun& run) {
  const Preferences& preferences = run.preferences;
  const TargetOptions& stated = preferences.target;
  std::vector<std::string> words;
  if (!stated.table.empty()) words.insert(words.end(), {"--table", stated.table});
  if (const std::string& path = preferences.configuration.path; !path.empty()) {
    words.insert(words.end(), {"--config", path});
  }
  if (preferences.configuration.isolated) words.emplace_back("--isolated");
  for (const std::string& rule : preferences.ignored_rules) {
    words.insert(words.end(), {"--ignore", rule});
  }
  return words;
}

/// The jobs that see the same kernels under the same names.
struct Joinable {
  std::set<std::string> folders;
  std::set<std::string> pass_folders;
  std::vector<std::string> asked;
};

/// What lies in the folders once a run has ended.
struct Written {
  bool has_own = false;
  bool has_earlier = false;
  bool has_later = false;
  bool has_unlike =
      false;  ///< From rocprofv3 itself, or with another -o: `eval` shows those beside ours.
};

Written look_at(const std::set<std::string>& folders, const RunTag& own) {
  Written written;
  for (const std::string& folder : folders) {
    if (!is_folder(folder)) continue;
    for (const std::string& path : result_files_under(folder)) {
      const std::string name = file_name(path);
      const auto tag = find_run_tag(name);
      written.has_unlike |=
          !tag || !is_one_of(name.substr(0, name.find('_')), {"run", "part", "rank"});
      if (!tag) continue;
      written.has_own |= tag->started == own.started;
      written.has_earlier |= tag->started < own.started;
      written.has_later |= tag->started > own.started;
    }
  }
  return written;
}

// For --run, where other runs may share the folder, as the tasks of a job array do.
std::string choice_of_run(const RunTag& tag, const Written& written, const LaunchOptions& options) {
  const std::string name = file_name(options.output_name);
  if (!written.has_own) return {};
  if (!tag.is_part) return written.has_later || written.has_unlike ? text_of(tag) : "";
  if (name.empty() || name.find_first_of("%{") != std::string::npos) {
    return written.has_unlike ? tag.plan : "";
  }
  return "/" + name + "_";
}

std::string kernels_seen_by(const PlannedJob& job) {
  std::string choice;
  for (const auto& [key, value] : job.options) {
    const bool matters = (contains(key, "kernel") && key != "kernel_trace") ||
                         key == "collection_period" || key == "selected_regions";
    if (matters && value != unset_option) choice += key + value;
  }
  return choice;
}

// A project may name several GPUs, but a run is for those of them that this machine has.
void keep_architectures_of(const std::vector<Gpu>& machine, Target& target) {
  std::vector<std::string> present;
  for (const std::string& name : target.architectures) {
    const auto has_it = [&](const Gpu& gpu) { return gpu.architecture == name; };
    if (std::any_of(machine.begin(), machine.end(), has_it)) present.push_back(name);
  }
  if (!present.empty()) target.architectures = std::move(present);
}

// rocprofv3 loads its libraries, and so its table, from --rocm-root.
std::string release_in_effect(const std::string& launcher,
                              const std::vector<std::string>& options) {
  constexpr std::string_view flag = "--rocm-root";
  std::string root;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i] == flag && i + 1 < options.size()) root = options[i + 1];
    if (starts_with(options[i], std::string(flag) + "=")) root = options[i].substr(flag.size() + 1);
  }
  if (!root.empty()) return version_in(root);
  return launcher.empty() ? "" : version_of_profiler(launcher);
}

// Each list counts among those that the one before has left. One with UUIDs tells nothing here.
std::vector<Gpu> visible_gpus(std::vector<Gpu> gpus, const std::vector<std::string>& lists) {
  for (const std::string& list : lists) {
    std::vector<Gpu> chosen;
    for (const auto word : split(list, ", ")) {
      const auto index = parse_decimal(word);
      if (!index || *index >= gpus.size()) break;
      chosen.push_back(gpus[*index]);
    }
    if (!chosen.empty()) gpus = std::move(chosen);
  }
  return gpus;
}

// Of a whole machine, those that the application sees and that have counters, unlike most
// integrated GPUs.
void keep_gpus_that_can_be_meant(Target& target, const LaunchOptions& options) {
  std::vector<Gpu> gpus;
  for (const Gpu& gpu : visible_gpus(target.gpus, options.visible_devices)) {
    if (target.table.has_architecture(gpu.architecture)) gpus.push_back(gpu);
  }
  keep_architectures_of(gpus, target);
}

Settings settings_for_run(const Preferences& preferences, const LaunchOptions& options) {
  Settings settings = SettingsFinder(preferences).for_working_folder();
  adjust_targets(settings, [&](Target& target) {
    if (target.device_count) keep_gpus_that_can_be_meant(target, options);
  });
  require_known_architectures(*settings.target);
  return settings;
}

}  // namespace

PreparedRun prepare_run(CounterRequest request, const LaunchOptions& options,
                        const std::string& profiler, Preferences preferences) {
  PreparedRun run;
  run.settings = settings_for_run(preferences, options);
  if (adopt_release(release_in_effect(profiler, options.profiler_options), run.settings,
                    preferences)) {
    run.settings = settings_for_run(preferences, options);
  }
  if (run.settings.target->architectures.empty()) {
    preferences.target.gpus = {"local"};
    run.settings = settings_for_run(preferences, options);
  }
  run.preferences = preferences;
  run.settings.purpose = Purpose::Run;
  adjust_targets(run.settings, [local = local_gpus()](Target& target) {
    if (target.machine.empty()) target.machine = local;
    keep_architectures_of(target.machine, target);
  });
  run.is_overview = !request.list && request.names.empty();
  if (run.is_overview) request.names = {"@overview"};
  run.list = requested_list(std::move(request), all_targets(run.settings));
  adopt_job_definitions(run.list, run.settings);
  for (const std::string& key : drop_overridden_keys(run.list, options)) {
    run.settings.log(LogLevel::Warn, "the command line overrides the list's " + quote(key));
  }
  run.planned = plan_list(run.list, run.settings);
  if (run.planned.plan) require_result_folders(*run.planned.plan, options);
  return run;
}

RecordToWrite record_for(const PreparedRun& run, std::size_t pass, const LaunchOptions& options) {
  const Plan& plan = run.planned.plan.value();
  const PlannedJob& own = plan.jobs.at(pass - 1);
  RunRecord record{tag_of(plan, options), pass, {}, options.rank, results_name(own, options)};
  std::vector<std::string> folders;
  for (const PlannedJob& job : plan.jobs) {
    folders.push_back(results_folder(job, options));
    if (!job.groups.empty()) record.passes.push_back(folders.size());
  }
  record.folders = short_hash(join(folders));
  record.application = short_hash(join(options.application, "\n"));
  const Target& target = *run.settings.target;
  const bool is_only_target = run.settings.other_targets.empty();
  if (is_only_target && is_known(target.release)) record.release = target.release.name;
  if (is_only_target && target.architectures.size() == 1) {
    const std::string& architecture = target.architectures.front();
    record.gpu = target.gpus.empty() ? gpu_without_constants(architecture)
                                     : gpus_for(target, architecture).front();
  }
  if (!options.rank || options.rank->number == 0) {
    for (const DocumentPtr& extra : target.extras) {
      record.definitions.push_back({file_name(extra->source.name), extra->source.text});
    }
  }
  const std::string folder = path_in(results_folder(own, options), fmt::format("pass_{}", pass));
  return {path_in(known_part_of(folder), file_name_of(record)), text_of(record)};
}

std::vector<std::vector<std::string>> eval_commands(const PreparedRun& run,
                                                    const LaunchOptions& options) {
  std::map<std::string, Joinable> groups;
  const std::vector<PlannedJob>& jobs = run.planned.plan->jobs;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (jobs[i].groups.empty()) continue;
    Joinable& group = groups[kernels_seen_by(jobs[i])];
    const std::string folder = results_folder(jobs[i], options);
    group.folders.insert(known_part_of(folder));
    group.pass_folders.insert(known_part_of(path_in(folder, fmt::format("pass_{}", i + 1))));
    group.asked.insert(group.asked.end(), jobs[i].asked.begin(), jobs[i].asked.end());
  }
  std::vector<std::vector<std::string>> commands;
  for (const auto& [choice, group] : groups) {
    std::vector<std::string>& words =
        commands.emplace_back(std::vector<std::string>{"countercheck", "eval"});
    // The working folder may hold anything.
    const bool is_apart = groups.size() > 1 || group.folders.count(".") > 0;
    for (const std::string& folder : is_apart ? group.pass_folders : group.folders) {
      words.push_back(starts_with(folder, "-") ? "./" + folder : folder);
    }
    for (std::string& word : options_for_eval(run)) words.push_back(std::move(word));
    const RunTag tag = tag_of(*run.planned.plan, options);
    const Written written = look_at(is_apart ? group.pass_folders : group.folders, tag);
    if (const std::string choice_text = choice_of_run(tag, written, options);
        !choice_text.empty()) {
      words.insert(words.end(), {"--run", choice_text});
    }
    if (!run.is_overview) words.insert(words.end(), {"--counter", join(group.asked, ",")});
    // Of a part, another rank or a later pass may bring the results.
    if (written.has_own || tag.is_part) continue;
    run.settings.log(LogLevel::Warn,
                     "found no counter values of this run: did the application start a kernel?");
    if (written.has_earlier || written.has_later) commands.pop_back();  // It would show those.
  }
  return commands;
}

}  // namespace countercheck
