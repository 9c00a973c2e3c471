#include "results/group/load.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/group/missing.hpp"
#include "results/group/processes.hpp"
#include "results/group/runs.hpp"
#include "results/read/kernel_filter.hpp"

namespace countercheck {

namespace {

std::string shown_folder_of(const RecordedProcess& process) {
  if (!process.label.empty()) return fmt::format("{}/{}/", process.file->path, process.label);
  const PathParts parts = parts_of(process.file->path);
  return parts.folder + parts.below;
}

// The one file that the user named, or else the folder that holds all of its files.
std::string place_of(const Passes& passes) {
  const RecordedProcess& first = *passes.front().front();
  if (passes.size() == 1 && passes.front().size() == 1 && first.file->argument.empty() &&
      first.label.empty()) {
    return first.file->path;
  }
  std::string common = shown_folder_of(first);
  for (const Launch& launch : passes) {
    for (const RecordedProcess* process : launch) {
      for (const std::string folder = shown_folder_of(*process); !starts_with(folder, common);) {
        common.pop_back();
        common.erase(common.rfind('/') + 1);
      }
    }
  }
  if (common.size() > 1) common.pop_back();
  return common.empty() ? "." : common;
}

// Its folder; where runs share that, its first file; where they share that too, its process.
std::vector<std::string> names_of(const std::vector<JoinedRun>& runs) {
  std::vector<std::string> names;
  names.reserve(runs.size());
  for (const JoinedRun& run : runs) names.push_back(place_of(run.passes));
  for (const bool by_process : {false, true}) {
    std::map<std::string, std::size_t> uses;
    for (const std::string& name : names) ++uses[name];
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const RecordedProcess& first = *runs[i].passes.front().front();
      if (uses[names[i]] > 1) {
        names[i] = first.file->path + (by_process ? ", process " + first.pid : "");
      }
    }
  }
  return names;
}

std::vector<DocumentPtr> recorded_definitions(const Launch& launch) {
  std::vector<DocumentPtr> documents;
  for (const RecordedProcess* process : launch) {
    if (!process->file->record || !documents.empty()) continue;
    for (const auto& [name, text] : process->file->record->definitions) {
      documents.push_back(read_document(fmt::format("<{} of the run>", name), text));
    }
  }
  return documents;
}

void take_from_record(Timeline& timeline, const RunRecord& record) {
  timeline.release = record.release;
  timeline.recorded_gpu = record.gpu;
}

// The times of later passes are those of other launches, so only the first gives its activity.
void add_to_results(Results& results, std::string name, const JoinedRun& joined, bool is_only_run) {
  const Launch& first = joined.passes.front();
  Run run{std::move(name), {}, recorded_definitions(first), joined.trace};
  for (RecordedProcess* process : first) {
    const bool is_alone = is_only_run && first.size() == 1 && !process->file->parts.rank;
    const std::string label = is_alone ? "" : process->name;
    for (Timeline& timeline : process->timelines) {
      timeline.process = label;
      timeline.run = results.runs.size();
      if (process->file->record) take_from_record(timeline, *process->file->record);
      if (joined.passes.size() > 1) timeline.path = run.name;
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

// Where nothing but the user can tell that they belong together.
void hint_at_one_run(const std::vector<JoinedRun>& runs, const Log& log) {
  std::map<std::string, std::size_t> by_argument;
  for (const JoinedRun& run : runs) {
    const FoundFile& file = first_file_of(run.passes.front());
    if ((file.is_from_run && !file.tag.is_part) || !run.passes.front().front()->label.empty()) {
      continue;
    }
    if (++by_argument[file.argument] < 2) continue;
    return log(LogLevel::Warn, fmt::format("these results are shown as {} runs. If they are one, "
                                           "such as a job on several nodes, pass --one-run",
                                           runs.size()));
  }
}

void log_files_of(const Passes& passes, const std::string& name, const Log& log) {
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    for (const RecordedProcess* process : passes[pass]) {
      log(LogLevel::Info, fmt::format("run '{}', pass {}: {}", printable(name), pass + 1,
                                      printable(process->file->path)));
    }
  }
}

void skip_first_calls(Results& results, std::size_t count, const Log& log) {
  std::set<std::uint32_t> gone;
  std::set<std::uint32_t> left;
  for (Timeline& timeline : results.timelines) {
    std::unordered_map<std::uint32_t, std::size_t> calls;
    std::vector<std::uint32_t> kept;
    for (std::uint32_t i = 0; i < timeline.dispatches.size(); ++i) {
      if (++calls[timeline.dispatches[i].kernel] > count) kept.push_back(i);
    }
    for (const auto& [kernel, number] : calls) (number > count ? left : gone).insert(kernel);
    keep_dispatches(timeline, kept);
  }
  std::vector<std::string> names;
  for (const std::uint32_t kernel : gone) {
    if (left.count(kernel) == 0) names.push_back(quote(results.kernels[kernel]));
  }
  if (left.empty() && !gone.empty()) {
    throw CannotCompute(fmt::format("no kernel ran more than {}", pluralize(count, "time")),
                        "give --skip a smaller number");
  }
  if (!names.empty()) log(LogLevel::Warn, "--skip leaves no call of " + in_prose(names, 3));
  auto& all = results.timelines;
  all.erase(std::remove_if(all.begin(), all.end(),
                           [](const Timeline& one) { return one.dispatches.empty(); }),
            all.end());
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
  const std::vector<Passes> candidates = group_into_runs(processes, choice.is_one_run);
  for (RecordedProcess& process : processes) {
    for (Timeline& timeline : process.timelines) {
      if (filter) filter->apply(timeline, results.kernels);
    }
  }
  const std::vector<JoinedRun> runs = join_runs(candidates, results.kernels, log);
  if (!choice.is_one_run) hint_at_one_run(runs, log);
  std::vector<std::string> names = names_of(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    log_files_of(runs[i].passes, names[i], log);
    for (MissingPart& part : find_missing(runs[i].passes, names[i])) {
      results.missing.push_back(std::move(part));
    }
    add_to_results(results, std::move(names[i]), runs[i], runs.size() == 1);
  }
  if (choice.skipped_calls > 0) skip_first_calls(results, choice.skipped_calls, log);
  return results;
}

}  // namespace countercheck
