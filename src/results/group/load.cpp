#include "results/group/load.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/group/found_files.hpp"
#include "results/group/join.hpp"
#include "results/read/kernel_filter.hpp"

namespace countercheck {
namespace {

FileContents read_results(const std::string& path, Reading& reading) {
  const ResultFormat format = format_of_results(path);
  if (format == ResultFormat::Database) return read_database(path, reading);
  return format == ResultFormat::JsonFile ? read_json_results(path, reading)
                                          : read_csv_results(path, reading);
}

void add_processes(std::vector<RecordedProcess>& all, const FoundFile& file,
                   FileContents contents) {
  std::map<std::pair<std::string, std::string>, FileContents> by_owner;  // By label and process.
  for (Timeline& timeline : contents.timelines) {
    by_owner[{timeline.label, timeline.process}].timelines.push_back(std::move(timeline));
  }
  for (SampledSeries& series : contents.activity.sampled) {
    by_owner[{"", series.process}].activity.sampled.push_back(std::move(series));
  }
  for (auto& [pid, calls] : contents.activity.calls) {
    by_owner[{"", pid}].activity.calls[pid] = std::move(calls);
  }
  const Naming naming = naming_of(file.path);
  for (auto& [owner, own] : by_owner) {
    const auto& [label, pid] = owner;
    std::string name =
        by_owner.size() == 1 ? naming.rest : fmt::format("{} process {}", naming.rest, pid);
    RecordedProcess& process = all.emplace_back(RecordedProcess{
        file, naming, pid, std::move(name), std::move(own.timelines), std::move(own.activity)});
    if (label.empty()) continue;
    // Runs that a column names are kept apart as if each had a folder.
    process.file.folder = fmt::format("{}/{}/", file.path, label);
    process.naming.place = process.file.folder;
  }
}

// What is the same in each format that a process writes. Empty if its id or its times are not
// known.
std::string fingerprint_of(const RecordedProcess& process) {
  std::set<std::string> parts;
  for (const Timeline& timeline : process.timelines) {
    const Stretch stretch = stretch_of(timeline);
    if (process.pid.empty() || stretch.end == 0) return {};
    for (const Series& series : timeline.series) {
      if (!series.is_of_dispatch) {
        parts.insert(fmt::format("{} {} {} {}", stretch.start, stretch.end,
                                 timeline.dispatches.size(), series.name));
      }
    }
  }
  return parts.empty() ? ""
                       : process.pid.substr(0, process.pid.find(' ')) +
                             join(std::vector(parts.begin(), parts.end()));
}

// Of one process in several formats, the one with its instances stays.
void drop_other_formats(std::vector<RecordedProcess>& processes, const Log& log) {
  const auto format_of = [](const RecordedProcess& one) {
    return ends_with(one.file.path, "_trace.csv") ? "converted" : file_extension(one.file.path);
  };
  std::map<std::string, std::vector<RecordedProcess*>> alike;
  for (RecordedProcess& process : processes) alike[fingerprint_of(process)].push_back(&process);
  alike.erase("");
  for (const auto& [fingerprint, same] : alike) {
    const auto has_instances = [](const RecordedProcess* one) {
      return one->timelines.front().series.front().width > 0;
    };
    const auto best = std::find_if(same.begin(), same.end(), has_instances);
    const RecordedProcess& kept = best != same.end() ? **best : *same.front();
    for (RecordedProcess* other : same) {
      if (format_of(*other) == format_of(kept)) continue;
      log(LogLevel::Info,
          fmt::format("'{}' repeats '{}'", printable(other->file.path), printable(kept.file.path)));
      other->file.path.clear();
    }
  }
  processes.erase(std::remove_if(processes.begin(), processes.end(),
                                 [](const RecordedProcess& one) { return one.file.path.empty(); }),
                  processes.end());
}

std::vector<RecordedProcess> read_processes(const std::vector<FoundFile>& files, Reading& reading) {
  std::vector<RecordedProcess> processes;
  for (const FoundFile& file : files) {
    FileContents contents = read_results(file.path, reading);
    if (std::none_of(contents.timelines.begin(), contents.timelines.end(), has_counters) &&
        is_empty(contents.activity)) {
      reading.log(LogLevel::Warn, fmt::format("'{}' has no counter values", printable(file.path)));
      continue;
    }
    add_processes(processes, file, std::move(contents));
  }
  if (processes.empty()) {
    throw CannotCompute{"the results have no counter values", "collect some with --pmc"};
  }
  drop_other_formats(processes, reading.log);
  return processes;
}

// Counters slow a kernel a little. Far more is a sign of another build or another input.
void warn_of_other_times(const Launch& first, const Launch& later, const Log& log) {
  constexpr double most_factor = 3;
  const auto time_of = [](const Launch& launch) {
    double total = 0;
    for (const RecordedProcess* process : launch) {
      for (const Timeline& timeline : process->timelines) {
        for (const Dispatch& dispatch : timeline.dispatches) {
          total += static_cast<double>(dispatch.end - dispatch.start);
        }
      }
    }
    return total;
  };
  const auto [least, most] = std::minmax({time_of(first), time_of(later)});
  if (least == 0 || most <= most_factor * least) return;
  log(LogLevel::Warn,
      fmt::format("'{}' and '{}' are taken for passes of one run, but the kernels of one took "
                  "{:.0f} times as long. If they are separate runs, evaluate each on its own",
                  printable(first.front()->file.path), printable(later.front()->file.path),
                  most / least));
}

// Launches that only their counters make look like passes, and that did other work, are other runs.
std::vector<std::vector<Launch>> join_all(const std::vector<Launch>& launches,
                                          const KernelNames& kernels, const Log& log) {
  std::vector<std::vector<Launch>> runs;
  for (const Launch& launch : launches) {
    std::optional<CannotCompute> reason;
    const auto takes_it = [&](const std::vector<Launch>& run) {
      try {
        join_passes(run.front(), launch, kernels);
        return true;
      } catch (const CannotCompute& cause) {
        if (!launch.front()->naming.pass.empty() && !run.front().front()->naming.pass.empty()) {
          throw;
        }
        if (!reason) reason = cause;
        return false;
      }
    };
    if (const auto run = std::find_if(runs.begin(), runs.end(), takes_it); run != runs.end()) {
      warn_of_other_times(run->front(), launch, log);
      run->push_back(launch);
      continue;
    }
    runs.push_back({launch});
    if (reason) {
      log(LogLevel::Warn,
          fmt::format("'{}' is taken for a run of its own. As a pass it does not fit: {}",
                      printable(launch.front()->file.path), reason->what()));
    }
  }
  return runs;
}

// The one file that the user named, or else the folder that holds all of its files.
std::string place_of(const std::vector<Launch>& passes) {
  if (passes.size() == 1 && passes.front().size() == 1 &&
      passes.front().front()->file.folder.empty()) {
    return passes.front().front()->file.path;
  }
  std::string common = passes.front().front()->naming.place;
  for (const Launch& launch : passes) {
    for (const RecordedProcess* process : launch) {
      while (!starts_with(process->naming.place, common)) {
        common.pop_back();
        common.erase(common.rfind('/') + 1);
      }
    }
  }
  if (common.size() > 1) common.pop_back();
  return common.empty() ? "." : common;
}

// Its folder; where runs share that, its first file; where they share that too, its process.
std::vector<std::string> names_of(const std::vector<std::vector<Launch>>& runs) {
  std::vector<std::string> names;
  names.reserve(runs.size());
  for (const auto& passes : runs) names.push_back(place_of(passes));
  for (const bool by_process : {false, true}) {
    std::map<std::string, std::size_t> uses;
    for (const std::string& name : names) ++uses[name];
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const RecordedProcess& first = *runs[i].front().front();
      if (uses[names[i]] > 1) {
        names[i] = first.file.path + (by_process ? ", process " + first.pid : "");
      }
    }
  }
  return names;
}

// The times of later passes are those of other launches, so only the first gives its activity.
void add_run(Results& results, std::string name, const std::vector<Launch>& passes,
             bool is_only_run) {
  const Launch& first = passes.front();
  Run run{std::move(name), {}};
  for (RecordedProcess* process : first) {
    const bool is_alone = is_only_run && first.size() == 1 && process->naming.rank.empty();
    const std::string label = is_alone ? "" : process->name;
    for (Timeline& timeline : process->timelines) {
      timeline.process = label;
      timeline.run = results.runs.size();
      if (passes.size() > 1) timeline.path = run.name;
      if (!timeline.dispatches.empty()) results.timelines.push_back(std::move(timeline));
    }
    for (SampledSeries& series : process->activity.sampled) {
      series.process = label;
      run.activity.sampled.push_back(std::move(series));
    }
    for (auto& [pid, calls] : process->activity.calls) run.activity.calls[label] = std::move(calls);
  }
  results.runs.push_back(std::move(run));
}

}  // namespace

Results load_results(const ResultsChoice& choice, const Log& log, const Progress& progress) {
  Results results;
  const auto filter = choice.kernel_pattern.empty()
                          ? nullptr
                          : std::make_unique<KernelFilter>(choice.kernel_pattern);
  Reading reading{results.kernels, log, progress};
  const std::vector<FoundFile> files = result_files(choice.paths, choice.run, log);
  for (const FoundFile& file : files) results.files.push_back(file.path);
  std::vector<RecordedProcess> processes = read_processes(files, reading);
  for (const std::string& path : reading.agent_files.paths()) results.files.push_back(path);
  // Which processes ran together shows in all of their kernels, so the filter comes after it.
  const std::vector<std::vector<Launch>> candidates = group_into_runs(processes, choice.is_one_run);
  for (RecordedProcess& process : processes) {
    for (Timeline& timeline : process.timelines) {
      if (filter) filter->apply(timeline, results.kernels);
    }
  }
  std::vector<std::vector<Launch>> runs;
  for (const std::vector<Launch>& launches : candidates) {
    for (auto& run : join_all(launches, results.kernels, log)) runs.push_back(std::move(run));
  }
  std::vector<std::string> names = names_of(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (std::size_t pass = 0; pass < runs[i].size(); ++pass) {
      for (const RecordedProcess* process : runs[i][pass]) {
        log(LogLevel::Info, fmt::format("run '{}', pass {}: {}", printable(names[i]), pass + 1,
                                        printable(process->file.path)));
      }
    }
    add_run(results, std::move(names[i]), runs[i], runs.size() == 1);
  }

  return results;
}

}  // namespace countercheck
