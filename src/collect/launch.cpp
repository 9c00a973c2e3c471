#include "collect/launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "collect/needed_definitions.hpp"
#include "model/catalog/job_keys.hpp"

namespace countercheck {
namespace {

using Words = std::vector<std::string>;

// "truncate_kernels" for -T, --truncate-kernels and --truncate-kernels=no. Empty for a value.
std::string key_of_option(std::string_view word) {
  if (word.size() < 2 || word[0] != '-') return {};
  if (word[1] != '-') {
    const JobKey* key = find_short_option(word[1]);
    return std::string(key != nullptr ? key->name : "");
  }
  const std::string key = join(split(word.substr(0, word.find('=')), "-"), "_");
  return key == "att" ? "advanced_thread_trace" : key;
}

bool is_passed(const LaunchOptions& options, const std::string& key) {
  const auto sets_it = [&](const std::string& word) { return key_of_option(word) == key; };
  return std::any_of(options.profiler_options.begin(), options.profiler_options.end(), sets_it);
}

template <typename Predicate>
void remove_options(CounterList& list, Predicate is_unwanted) {
  for (Job& job : list.jobs) {
    job.options.erase(std::remove_if(job.options.begin(), job.options.end(), is_unwanted),
                      job.options.end());
  }
}

Json option_of(const PlannedJob& job, const char* key) {
  const auto found = job.options.find(key);
  return found != job.options.end() ? Json::parse(found->second) : Json();
}

// As in rocprofv3: the command line, the job, and last the environment.
std::string chosen_text(const std::string& stated, const Json& of_job,
                        const std::string& otherwise) {
  if (!stated.empty() || of_job.is_null()) return stated.empty() ? otherwise : stated;
  return of_job.is_string() ? of_job.get<std::string>() : json_line(of_job);
}

struct OutputPlace {
  std::string folder;
  std::string name;
};

OutputPlace place_of(const PlannedJob& job, const LaunchOptions& options) {
  OutputPlace place{
      chosen_text(options.output_folder, option_of(job, "output_directory"),
                  options.default_folder),
      chosen_text(options.output_name, option_of(job, "output_file"), options.default_name)};
  if (place.folder.empty()) place.folder = ".";
  // Such a name would lead out of the pass's folder.
  if (starts_with(place.name, "/") || contains(place.name, "../")) {
    return {path_in(place.folder, parent_folder(place.name)), file_name(place.name)};
  }
  return place;
}

// Every process of every run gets a name of its own.
std::string file_stem(const std::string& name, const RunTag& tag, const LaunchOptions& options) {
  std::string stem = name.empty() ? "%hostname%/" : name + "_";
  if (options.rank) stem += fmt::format("rank_{}_", options.rank->number);
  return stem + text_of(tag) + "_%pid%";
}

// Moves the formats out of the options. One that `eval` reads is always among them.
Words take_formats(Words& options, const PlannedJob& job) {
  Words formats;
  Words others;
  bool is_format = false;
  for (const std::string& word : options) {
    if (starts_with(word, "-")) is_format = key_of_option(word) == "output_format";
    const std::size_t name_size = !starts_with(word, "-")   ? 0
                                  : starts_with(word, "--") ? word.find('=')
                                                            : 2;
    if (!is_format) others.push_back(word);
    if (is_format && name_size < word.size()) {
      formats.push_back(word.substr(name_size + (word[name_size] == '=' ? 1 : 0)));
    }
  }
  options = std::move(others);
  for (const Json& format : option_of(job, "output_format")) {
    formats.push_back(chosen_text({}, format, {}));
  }
  const auto is_readable = [](const std::string& format) {
    return is_one_of(lower_case(format), {"csv", "rocpd"});
  };
  if (std::none_of(formats.begin(), formats.end(), is_readable)) formats.emplace_back("csv");
  return formats;
}

Launch launch_of(const Plan& plan, std::size_t pass, const Targets& targets,
                 const LaunchOptions& options) {
  PlannedJob job = plan.jobs[pass - 1];
  const OutputPlace place = place_of(job, options);
  Words passed_on = options.profiler_options;
  const Words formats = take_formats(passed_on, job);
  for (auto option = job.options.begin(); option != job.options.end();) {
    const bool is_ours =
        is_one_of(option->first, {"output_directory", "output_file", "output_format"});
    option =
        is_ours || option->second == unset_option ? job.options.erase(option) : std::next(option);
  }
  Launch launch{pass, {}, needed_definitions({job}, plan, targets), {}};
  Words& words = launch.arguments;
  const bool has_pmc = !job.multiplexed && !job.groups.empty();
  if (has_pmc && job.options.empty()) {
    words = job.groups.front().counters;
    words.insert(words.begin(), "--pmc");
  } else {
    launch.jobs = write_plan({job}, ".json");
  }
  // For a list with 'pmc', rocprofv3 itself adds a pass_1.
  const bool adds_own_folder = has_pmc && !launch.jobs.empty() && pass == 1;
  words.insert(
      words.end(),
      {"-d", adds_own_folder ? place.folder : path_in(place.folder, fmt::format("pass_{}", pass)),
       "-o", file_stem(place.name, tag_of(plan, options), options), "--output-format"});
  words.insert(words.end(), formats.begin(), formats.end());
  words.insert(words.end(), passed_on.begin(), passed_on.end());
  return launch;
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

void adopt_job_definitions(CounterList& list, Settings& settings) {
  adjust_targets(settings, [&](Target& target) {
    for (const DocumentPtr& document : job_definitions(list)) target.extras.push_back(document);
  });
  for (Job& job : list.jobs) job.definitions = nullptr;
  remove_options(list, [](const YamlEntry& entry) { return entry.key->value == "extra_counters"; });
}

std::vector<Launch> make_launches(const Plan& plan, const Targets& targets,
                                  const LaunchOptions& options) {
  const std::size_t total = plan.jobs.size();
  if (!options.pass.empty()) {
    const std::uint64_t number = parse_decimal(options.pass).value_or(0);
    if (number == 0 || number > total) {
      throw Error(fmt::format("there is no pass {}: the plan has {}", quote(options.pass), total));
    }
    return {launch_of(plan, number, targets, options)};
  }
  if (options.rank && total > 1) {
    throw Error(fmt::format(
        "the plan has {0} passes, and a parallel job cannot restart itself: launch it {0} times, "
        "with --pass 1 to --pass {0}\n'countercheck plan --count' prints that number for a script",
        total));
  }
  std::vector<Launch> launches;
  for (std::size_t pass = 1; pass <= total; ++pass) {
    launches.push_back(launch_of(plan, pass, targets, options));
  }
  return launches;
}

// The ranks of one job may be different programs.
RunTag tag_of(const Plan& plan, const LaunchOptions& options) {
  std::string identity;
  for (const PlannedJob& job : plan.jobs) {
    for (const Pass& group : job.groups) identity += join(group.counters) + "\n";
  }
  return {options.started, short_hash(identity), options.rank || !options.pass.empty()};
}

std::string results_folder(const PlannedJob& job, const LaunchOptions& options) {
  return place_of(job, options).folder;
}

std::string results_name(const PlannedJob& job, const LaunchOptions& options) {
  return place_of(job, options).name;
}

}  // namespace countercheck
