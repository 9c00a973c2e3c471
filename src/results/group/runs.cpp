#include "results/group/runs.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/group/join.hpp"
#include "results/group/processes.hpp"

namespace countercheck {

namespace {

double time_of(const Launch& launch) {
  double total = 0;
  for (const RecordedProcess* process : launch) {
    for (const Timeline& timeline : process->timelines) {
      for (const Dispatch& dispatch : timeline.dispatches) {
        total += static_cast<double>(dispatch.end - dispatch.start);
      }
    }
  }
  return total;
}

// Counters slow a kernel a little. Far more is a sign of another build or another input.
void warn_of_other_times(const Launch& first, const Launch& later, double other_time,
                         const Log& log) {
  constexpr double most_factor = 3;
  const auto [least, most] = std::minmax({time_of(first), other_time});
  if (least == 0 || most <= most_factor * least) return;
  log(LogLevel::Warn,
      fmt::format("'{}' and '{}' are taken for parts of one run, but the kernels of one took "
                  "{:.0f} times as long. If they are separate runs, evaluate each on its own",
                  printable(first_file_of(first).path), printable(first_file_of(later).path),
                  most / least));
}

// Passes with counters, in the order in which they are joined.
void join_candidate(const Passes& launches, std::vector<JoinedRun>& all, const KernelNames& kernels,
                    const Log& log) {
  std::vector<JoinedRun> runs;
  for (const Launch& launch : launches) {
    std::optional<CannotCompute> reason;
    const auto takes_it = [&](const JoinedRun& run) {
      try {
        join_passes(run.passes.front(), launch, kernels);
        return true;
      } catch (const CannotCompute& cause) {
        if (is_numbered_pass(launch) && is_numbered_pass(run.passes.front())) throw;
        if (!reason) reason = cause;
        return false;
      }
    };
    if (const auto run = std::find_if(runs.begin(), runs.end(), takes_it); run != runs.end()) {
      warn_of_other_times(run->passes.front(), launch, time_of(launch), log);
      run->passes.push_back(launch);
      continue;
    }
    runs.push_back({{launch}});
    if (reason) {
      log(LogLevel::Warn,
          fmt::format("'{}' is taken for a run of its own. As a pass it does not fit: {}",
                      printable(first_file_of(launch).path), reason->what()));
    }
  }
  all.insert(all.end(), runs.begin(), runs.end());
}

// The one whose path starts most like that of `launch`. Null if several do alike.
const Launch* nearest_to(const Launch& launch, const std::vector<const Launch*>& others) {
  const Launch* nearest = nullptr;
  std::size_t most = 0;
  for (const Launch* other : others) {
    const std::size_t words =
        1 + common_words(first_file_of(launch).absolute, first_file_of(*other).absolute);
    if (words >= most) nearest = words > most ? other : nullptr;
    most = std::max(most, words);
  }
  return nearest;
}

bool try_to_take_times(JoinedRun& run, const Launch& trace, const KernelNames& kernels,
                       const Log& log) {
  const std::string& path = first_file_of(trace).path;
  const double own_time = time_of(run.passes.front());
  try {
    tell_of_trace_alone(take_times(run.passes.front(), trace, kernels), path, log);
  } catch (const CannotCompute& cause) {
    log(LogLevel::Warn,
        fmt::format("the trace '{}' is shown apart. It does not fit the counters: {}",
                    printable(path), cause.what()));
    return false;
  }
  warn_of_other_times(run.passes.front(), trace, own_time, log);
  run.trace = path;
  return true;
}

// A trace and a run belong together if each is the nearest to the other.
void add_traces(const std::vector<const Launch*>& traces, std::vector<JoinedRun>& runs,
                const KernelNames& kernels, const Log& log) {
  std::vector<const Launch*> counted;
  for (const JoinedRun& run : runs) {
    if (!counters_of(run.passes.front()).empty()) counted.push_back(&run.passes.front());
  }
  std::vector<JoinedRun> alone;
  for (const Launch* trace : traces) {
    const Launch* first = nearest_to(*trace, counted);
    const auto run = std::find_if(runs.begin(), runs.end(), [&](const JoinedRun& one) {
      return &one.passes.front() == first;
    });
    if (first == nullptr || nearest_to(*first, traces) != trace ||
        !try_to_take_times(*run, *trace, kernels, log)) {
      alone.push_back({{*trace}});
    }
  }
  runs.insert(runs.end(), alone.begin(), alone.end());
}

}  // namespace

std::vector<Passes> group_into_runs(std::vector<RecordedProcess>& processes, bool is_one_run) {
  Launch recorded;
  Launch plain;
  for (RecordedProcess& process : processes) {
    (process.file->is_from_run && !is_one_run ? recorded : plain).push_back(&process);
  }
  std::vector<Passes> runs =
      is_one_run ? std::vector<Passes>{group_as_one_run(plain)} : group_plain(plain);
  for (Passes& run : group_recorded(recorded)) runs.push_back(std::move(run));
  for (Passes& run : runs) {
    for (Launch& launch : run) name_processes(launch);
  }
  return runs;
}

std::vector<JoinedRun> join_runs(const std::vector<Passes>& candidates, const KernelNames& kernels,
                                 const Log& log) {
  std::vector<JoinedRun> runs;
  std::vector<const Launch*> traces;
  for (const Passes& candidate : candidates) {
    Passes others;
    for (const Launch& launch : candidate) {
      if (is_trace(launch)) {
        traces.push_back(&launch);
      } else {
        others.push_back(launch);
      }
    }
    join_candidate(others, runs, kernels, log);
  }
  add_traces(traces, runs, kernels, log);
  // The processes stand in the order of their files.
  std::stable_sort(runs.begin(), runs.end(), [](const JoinedRun& a, const JoinedRun& b) {
    return a.passes.front().front() < b.passes.front().front();
  });
  return runs;
}

}  // namespace countercheck
