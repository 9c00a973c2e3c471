#include "check/config/target_options.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "model/catalog/agents.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {

namespace {

// A patched table from elsewhere may not have the format of the ROCm around it.
Release release_for(const std::string& version, const Table& table, const Log& log) {
  const DefinitionFormat format = table.file()->format;
  const auto release = find_release(version);
  if (release && format_of(*release) == format) return *release;
  Release other = newest_release_reading(format);
  other.is_assumed = true;
  if (release) {
    log(LogLevel::Warn, fmt::format("ROCm {} does not read the format of {}; using the rules of {}",
                                    truncated(version), printable(table.file()->path),
                                    describe_release(other.name)));
  }
  return other;
}

void use_installation(Target& target, const Installation& found, const Log& log) {
  const auto release = find_release(found.version);
  std::string problem;
  if (!found.version.empty() && (!release || !has(*release, Behaviour::ExtraFile))) {
    problem = fmt::format("ROCm {} in {} is older than 6.4 and has no -E", truncated(found.version),
                          printable(found.root));
  } else {
    try {
      if (found.table.empty()) throw Error("there is no counter table in " + printable(found.root));
      target.table = load_table(found.table);
      target.release = release_for(found.version, target.table, log);
      return;
    } catch (const Error& error) {
      problem = error.what();
      target.release = release.value_or(latest_release());
      target.table = Table(target.release);
    }
  }
  log(LogLevel::Warn, fmt::format("{}; using the {}", problem, describe_table(target)));
}

// An empty `release` stands for none in particular.
void choose_table(Target& target, const std::string& release, const TargetOptions& options,
                  const Log& log) {
  if (!release.empty()) {
    target.release = require_release(release);
    target.release.is_stated = true;
    target.table = Table(target.release);
  }
  if (!options.table.empty()) {
    const Installation named = installation_at(options.table);
    target.table = load_table(named.table);
    if (release.empty()) target.release = release_for(named.version, target.table, log);
  } else if (release.empty() && options.search) {
    if (const auto found = find_installation(*options.search, log)) {
      use_installation(target, *found, log);
    } else {
      log(LogLevel::Debug, "found no installed ROCm");
    }
  }
  if (target.table.file() != nullptr && target.table.document() == nullptr) {
    log(LogLevel::Debug, "the table is known by its hash, and is not parsed");
  }
  log(LogLevel::Info, fmt::format("using the {}, with the rules of {}", describe_table(target),
                                  describe_release(target.release.name)));
}

// Of a repeated value, the last place counts.
void add_distinct(std::vector<std::string>& values, std::string_view value) {
  values.erase(std::remove(values.begin(), values.end(), value), values.end());
  if (!value.empty()) values.emplace_back(value);
}

std::vector<std::string> stated_releases(const TargetOptions& options) {
  std::vector<std::string> releases;
  for (const std::string& list : options.releases) {
    for (const auto release : split(list, ",")) add_distinct(releases, trim(release));
  }
  return releases;
}

std::vector<std::string> stated_gpus(const TargetOptions& options) {
  std::vector<std::string> gpus;
  for (const std::string& list : options.gpus) {
    const bool is_path = names_gpu_by_path(list, list);
    for (const auto name : split(list, is_path ? "" : ",")) {
      add_distinct(gpus, is_path ? name : trim(name));
    }
  }
  return gpus;
}

std::vector<std::string> last_of(const std::vector<std::string>& values, std::string_view kind,
                                 const Log& log) {
  if (values.size() < 2) return values;
  log(LogLevel::Warn, fmt::format("only a check and a plan take several {}; using the last, {}",
                                  kind, printable(values.back())));
  return {values.back()};
}

// See `make_targets`. Of one machine's GPUs, each architecture has the one that the profiler takes.
std::vector<std::vector<Gpu>> sets_of_gpus(const std::vector<std::string>& names) {
  std::map<std::string, std::vector<Gpu>> by_architecture;
  std::size_t count = 0;
  for (const std::string& name : names) {
    std::map<std::string, Gpu> own;
    for (const Gpu& gpu : choose_gpus(name).gpus) own.insert_or_assign(gpu.architecture, gpu);
    for (auto& [architecture, gpu] : own) {
      // "GPU 0" would not tell two machines apart.
      if (find_known_gpu(name.substr(0, name.find(':'))) == nullptr) gpu.name += " of " + name;
      std::vector<Gpu>& alike = by_architecture[architecture];
      const auto is_it = [&own_name = gpu.name](const Gpu& other) {
        return other.name == own_name;
      };
      if (std::none_of(alike.begin(), alike.end(), is_it)) alike.push_back(gpu);
      count = std::max(count, alike.size());
    }
  }
  std::vector<std::vector<Gpu>> sets(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const auto& [architecture, alike] : by_architecture) {
      sets[i].push_back(alike[std::min(i, alike.size() - 1)]);
    }
  }
  return sets;
}

// A file that cannot be parsed gets the benefit of the doubt: it has an error of its own.
bool may_list(const Document& document, const std::string& architecture) {
  if (document.yaml.root == nullptr) return has_errors(document.diagnostics);
  std::vector<std::string> listed;
  for (const Counter* counter : counters_and_metrics(document)) {
    append_architectures(*counter, listed);
  }
  return std::find(listed.begin(), listed.end(), architecture) != listed.end();
}

std::string architecture_from(std::string_view name) {
  if (const KnownGpu* gpu = find_known_gpu(name)) {
    throw Error(fmt::format("{} is a GPU, not an architecture: write '--gpu {}' or '--arch {}'",
                            quote(name), truncated(name), gpu->architecture));
  }
  return normal_architecture(name);
}

// Targets with the default release, and nothing but their hardware set.
std::vector<Target> choose_hardware(const TargetOptions& options) {
  Target target;
  for (const std::string& list : options.architectures) {
    const auto names = split(list, ", ");
    if (names.empty()) throw Error("the architecture is empty: name one, such as gfx942");
    for (const auto name : names) target.architectures.push_back(architecture_from(name));
  }
  sort_architectures(target.architectures);
  const std::vector<std::string> gpus = stated_gpus(options);
  if (!options.agent.empty()) {
    if (!gpus.empty()) throw Error("give the GPU by name or by its properties, not both");
    const bool named =
        target.architectures.size() == 1 && options.agent.count("gfx_target_version") == 0;
    set_gpus(target,
             {make_gpu("this GPU", named ? target.architectures.front() : "", options.agent)});
  } else if (gpus.size() == 1) {
    const GpuChoice choice = choose_gpus(gpus.front());
    set_gpus(target, choice.gpus);
    if (choice.whole_machine) {
      target.device_count = choice.gpus.size();
      target.machine = choice.gpus;
    }
  }
  if (!options.devices.empty()) {
    target.device_count = parse_decimal(options.devices);
    if (!target.device_count) throw Error(quote(options.devices) + " is no number of devices");
  }
  if (gpus.size() < 2) return {target};
  std::vector<Target> targets;
  for (const std::vector<Gpu>& set : sets_of_gpus(gpus)) {
    set_gpus(targets.emplace_back(target), set);
  }
  return targets;
}

}  // namespace

void set_gpus(Target& target, const std::vector<Gpu>& gpus) {
  std::vector<std::string> present;
  present.reserve(gpus.size());
  for (const Gpu& gpu : gpus) present.push_back(gpu.architecture);
  sort_architectures(present);
  for (const std::string& name : target.architectures) {
    if (std::find(present.begin(), present.end(), name) != present.end()) continue;
    throw Error(fmt::format("the GPU is {}, but the architecture asked for is {}",
                            in_prose(present), truncated(name)));
  }
  if (target.architectures.empty()) target.architectures = present;
  target.gpus = gpus;
}

std::vector<Target> make_targets(const TargetOptions& options, const Log& log) {
  const std::vector<Target> hardware = choose_hardware(options);
  std::vector<std::string> releases = stated_releases(options);
  if (releases.empty()) releases.emplace_back();
  std::vector<Target> targets;
  for (const std::string& release : releases) {
    Target software;
    choose_table(software, release, options, log);
    for (const Target& machine : hardware) {
      Target& target = targets.emplace_back(machine);
      target.release = software.release;
      target.table = software.table;
    }
  }
  std::vector<DocumentPtr> extras;
  extras.reserve(options.extra_files.size());
  for (const std::string& path : options.extra_files) {
    extras.push_back(read_document(path, read_file(path)));
  }
  for (Target& target : targets) {
    target.standalone = options.standalone;
    target.extras = extras;
    if (options.search) target.metrics_path = options.search->metrics_path;
  }
  return targets;
}

Target make_target(TargetOptions options, const Log& log) {
  options.gpus = last_of(stated_gpus(options), "GPUs", log);
  options.releases = last_of(stated_releases(options), "releases", log);
  return std::move(make_targets(options, log).front());
}

void require_known_architectures(const Target& target, const std::vector<DocumentPtr>& documents) {
  for (const std::string& name : target.architectures) {
    if (!target.gpus.empty() || target.table.has_architecture(name)) continue;
    const auto known = existing_architectures(target);
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    const auto lists_it = [&](const DocumentPtr& document) { return may_list(*document, name); };
    if (looks_like_architecture(name) &&
        (std::any_of(documents.begin(), documents.end(), lists_it) ||
         std::any_of(target.extras.begin(), target.extras.end(), lists_it))) {
      continue;
    }
    if (is_without_counters(name)) {
      throw Error(fmt::format("no ROCm release known here has counters for {}\n{}", name,
                              advice_on_newer_tables));
    }
    const auto suggestion = suggest_architectures(name, known);
    throw Error(fmt::format(
        "unknown architecture {}: {}{}", quote(name),
        suggestion.empty() ? "the known ones are " + join(known)
                           : did_you_mean(join(suggestion, ",")),
        looks_like_architecture(name) ? "\n" + std::string(advice_on_newer_tables) : ""));
  }
}

}  // namespace countercheck
