#include "explore/diff.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "explore/listing.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {

namespace {

/// The command's settings, with what one argument names put in.
struct Side {
  Settings settings;
  bool names_hardware = false;
};

Side side_of(const std::string& argument, Preferences preferences) {
  TargetOptions& stated = preferences.target;
  const bool is_architecture = starts_with(lower_case(argument), "gfx") && !is_file(argument);
  const bool is_gpu = find_known_gpu(argument.substr(0, argument.find(':'))) != nullptr;
  if (is_architecture || is_gpu) {
    stated.architectures.assign(is_architecture ? 1 : 0, argument);
    stated.gpus.assign(is_architecture ? 0 : 1, argument);
  } else if (argument == "latest" || (version_number(argument) && !is_file(argument))) {
    stated.releases = {argument};
    if (!stated.table.empty()) throw Error("to compare a table, give its path as one of the sides");
  } else if (is_file(argument) || is_folder(argument)) {
    stated.table = argument;
  } else {
    throw Error(quote(argument) + " is no release, architecture, GPU or table");
  }
  Side side{settings_for_command(preferences), is_architecture || is_gpu};
  if (is_architecture && side.settings.target->architectures.size() > 1) {
    throw Error(quote(argument) + " names several architectures: compare one with one");
  }
  return side;
}

std::vector<std::string> compared_architectures(const Target& before, const Target& after) {
  std::vector<std::string> names = candidate_architectures(before);
  for (std::string& name : candidate_architectures(after)) names.push_back(std::move(name));
  sort_architectures(names);
  return names;
}

// The extra files are judged by the later release, on the hardware of both sides.
Report report_on_sides(const Side& before, const Side& after) {
  Report report = start_report(*after.settings.target);
  Target both = *after.settings.target;
  if (before.names_hardware) {
    both.architectures = compared_architectures(*before.settings.target, both);
    both.gpus.insert(both.gpus.begin(), before.settings.target->gpus.begin(),
                     before.settings.target->gpus.end());
  }
  Settings settings = after.settings;
  settings.target = std::make_shared<const Target>(std::move(both));
  report.files = report_on_extras(settings).files;
  return report;
}

}  // namespace

DiffOutcome diff(const std::string& before, const std::string& after,
                 const Preferences& preferences) {
  const Side from = side_of(before, preferences);
  const Side to = side_of(after, preferences);
  if (from.names_hardware != to.names_hardware) {
    throw Error("compare two releases or tables, or else two architectures or GPUs");
  }
  DiffOutcome outcome{report_on_sides(from, to),
                      std::make_shared<const Target>(described(*from.settings.target)),
                      std::make_shared<const Target>(described(*to.settings.target)),
                      {}};
  const auto add_change = [&](const std::string& old_name, const std::string& new_name) {
    Change& change = outcome.changes.emplace_back();
    change.before = std::make_unique<ArchitectureContext>(*outcome.before, old_name);
    change.after = std::make_unique<ArchitectureContext>(*outcome.after, new_name);
    change.comparison = compare(*change.before, *change.after);
  };
  if (from.names_hardware) {
    add_change(only_architecture(*outcome.before), only_architecture(*outcome.after));
  } else {
    for (const std::string& name : compared_architectures(*outcome.before, *outcome.after)) {
      add_change(name, name);
    }
  }
  return outcome;
}

}  // namespace countercheck
