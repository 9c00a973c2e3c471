#include "results/group/processes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "collect/result_files.hpp"
#include "results/group/join.hpp"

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
  const std::string stem = name_of_process(file.path);
  for (auto& [owner, own] : by_owner) {
    const auto& [label, pid] = owner;
    all.push_back({&file, pid, label,
                   by_owner.size() == 1 ? stem : fmt::format("{} process {}", stem, pid),
                   std::move(own.timelines), std::move(own.activity)});
  }
}

// What is the same in each format that a process writes. Empty if that cannot be told.
std::string fingerprint_of(const RecordedProcess& process) {
  const bool has_only_times = is_trace(process);  // As CSV, that has no process id.
  std::set<std::string> parts;
  for (const Timeline& timeline : process.timelines) {
    const Stretch stretch = stretch_of(timeline);
    if ((process.pid.empty() && !has_only_times) || stretch.end == 0) return {};
    for (const Series& series : timeline.series) {
      if (series.is_of_dispatch && !has_only_times) continue;
      parts.insert(fmt::format("{} {} {} {}", stretch.start, stretch.end,
                               timeline.dispatches.size(), has_only_times ? "" : series.name));
    }
  }
  if (parts.empty()) return {};
  return (has_only_times ? "" : process.pid.substr(0, process.pid.find(' '))) +
         join(std::vector(parts.begin(), parts.end()));
}

std::string format_name_of(const RecordedProcess& process) {
  const std::string path(without_gz(process.file->path));
  if (ends_with(path, "counter_collection_trace.csv")) return "converted";
  return file_name(path) == "merged.db" ? "merged" : file_extension(path);
}

// Of one process in several formats, the one with its instances stays.
void drop_other_formats(std::vector<RecordedProcess>& processes, const Log& log) {
  std::map<std::string, Launch> alike;
  for (RecordedProcess& process : processes) alike[fingerprint_of(process)].push_back(&process);
  alike.erase("");
  for (const auto& [fingerprint, same] : alike) {
    const auto worth = [](const RecordedProcess* one) {
      const Timeline& timeline = one->timelines.front();
      return std::tuple(timeline.series.front().width > 0, !timeline.possible_gpus.empty(),
                        format_name_of(*one) != "merged");
    };
    const RecordedProcess& kept = **std::max_element(
        same.begin(), same.end(), [&](auto a, auto b) { return worth(a) < worth(b); });
    for (RecordedProcess* other : same) {
      if (format_name_of(*other) == format_name_of(kept)) continue;
      log(LogLevel::Info, fmt::format("'{}' repeats '{}'", printable(other->file->path),
                                      printable(kept.file->path)));
      other->file = nullptr;
    }
  }
}

// With --kernel-trace beside --pmc, a process writes both.
void drop_own_traces(std::vector<RecordedProcess>& processes, const Log& log) {
  std::map<std::string, Launch> by_stem;
  for (RecordedProcess& process : processes) {
    if (process.file != nullptr) {
      by_stem[stem_of_results(process.file->absolute)].push_back(&process);
    }
  }
  std::size_t left_out = 0;
  std::string example;
  for (auto& [stem, own] : by_stem) {
    if (own.size() != 2 || own[0]->file == own[1]->file) continue;
    if (is_trace(*own[0])) std::swap(own[0], own[1]);
    if (is_trace(*own[0]) || !is_trace(*own[1])) continue;
    // With a fixed -o, they may also be of two launches.
    const Stretch counted = stretch_of(*own[0]);
    const Stretch traced = stretch_of(*own[1]);
    if (counted.end > 0 && (counted.end < traced.start || traced.end < counted.start)) continue;
    const std::size_t more = take_own_trace(*own[0], *own[1]);
    if (left_out == 0) example = own[1]->file->path;
    left_out += more;
    own[1]->file = nullptr;
  }
  tell_of_trace_alone(left_out, example, log);
}

}  // namespace

std::vector<RecordedProcess> read_processes(const std::vector<FoundFile>& files, Reading& reading) {
  std::vector<RecordedProcess> processes;
  for (const FoundFile& file : files) {
    FileContents contents = read_results(file.path, reading);
    const auto has_something = [](const Timeline& one) {
      return has_counters(one) || has_times(one);
    };
    if (std::none_of(contents.timelines.begin(), contents.timelines.end(), has_something) &&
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
  drop_own_traces(processes, reading.log);
  const auto is_dropped = [](const RecordedProcess& one) { return one.file == nullptr; };
  processes.erase(std::remove_if(processes.begin(), processes.end(), is_dropped), processes.end());
  return processes;
}

void tell_of_trace_alone(std::size_t dispatches, const std::string& path, const Log& log) {
  if (dispatches == 0) return;
  log(LogLevel::Warn,
      fmt::format("left out {} that a trace has but that have no counters; for their times, name "
                  "'{}' alone",
                  pluralize(dispatches, "dispatch"), printable(path)));
}

}  // namespace countercheck
