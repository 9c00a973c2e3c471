#include "results/join.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "results/kernel_filter.hpp"
#include "results/result_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

/// By process, then by GPU.
using RecordedPass = std::map<std::string, std::map<std::string, Timeline>>;

struct ResultFile {
  std::string path;
  Naming naming;
  std::vector<Timeline> timelines;
  std::string process{};  ///< What matches it with the files of other passes.
};

// A process has another id in each pass. Those of one rank are matched by their GPU and by their
// order.
void name_processes(std::vector<ResultFile>& files) {
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<ResultFile*>> workers;
  for (ResultFile& file : files) {
    const Naming& naming = file.naming;
    file.process = naming.rank.empty() && !naming.run ? naming.rest : naming.rank;
    if (naming.run) workers[{text_of(*naming.run), naming.pass, naming.rank}].push_back(&file);
  }
  const auto order_of = [](const ResultFile* file) {
    const Timeline& first = file->timelines.front();
    return std::tuple(first.agent, first.process.size(), first.process, file->path);
  };
  for (auto& [key, own] : workers) {
    std::sort(own.begin(), own.end(), [&](auto a, auto b) { return order_of(a) < order_of(b); });
    for (std::size_t i = 0; i < own.size() && own.size() > 1; ++i) {
      own[i]->process += fmt::format("{}worker_{}", own[i]->process.empty() ? "" : " ", i + 1);
    }
  }
}

// Files with other counters are other passes, wherever they lie.
void add_file(std::map<std::string, RecordedPass>& passes, ResultFile& file) {
  auto& [path, naming, timelines, process] = file;
  std::set<std::string> counters;
  std::set<std::string> processes;
  for (const Timeline& timeline : timelines) {
    processes.insert(timeline.process);
    for (const Series& series : timeline.series) {
      if (!series.is_of_dispatch) counters.insert(series.name);
    }
  }
  RecordedPass& pass = passes[naming.pass + fmt::to_string(fmt::join(counters, ", "))];
  for (Timeline& timeline : timelines) {
    std::string key = process;
    if (processes.size() > 1) key += " process " + timeline.process;
    timeline.process = key;
    const std::string agent = timeline.agent;
    const auto [place, is_new] = pass[key].try_emplace(agent, std::move(timeline));
    if (!is_new) {
      throw Refusal{fmt::format("'{}' and '{}' are the same pass of the same rank",
                                printable(place->second.path), printable(path)),
                    "give the results of one run at a time"};
    }
  }
}

void join_into(Timeline& first, Timeline& later, std::uint32_t pass, const KernelNames& kernels) {
  std::vector<std::vector<std::uint32_t>> places(kernels.size());
  for (auto i = static_cast<std::uint32_t>(later.dispatches.size()); i-- > 0;) {
    places[later.dispatches[i].kernel].push_back(i);
  }
  const auto fail = [&](std::uint32_t kernel) {
    const auto runs = [&](const Timeline& timeline) {
      const auto& all = timeline.dispatches;
      const auto number = std::count_if(all.begin(), all.end(),
                                        [&](const Dispatch& one) { return one.kernel == kernel; });
      return fmt::format("{} in '{}'", pluralize(static_cast<std::size_t>(number), "time"),
                         printable(timeline.path));
    };
    return Refusal{
        fmt::format("the passes ran different kernels: {} ran {}, and {}", quote(kernels[kernel]),
                    runs(first), runs(later)),
        "keep to the kernels that agree with --kernel, or evaluate each pass on its own"};
  };
  std::vector<std::uint32_t> order;
  order.reserve(first.dispatches.size());
  for (const Dispatch& dispatch : first.dispatches) {
    if (places[dispatch.kernel].empty()) throw fail(dispatch.kernel);
    order.push_back(places[dispatch.kernel].back());
    places[dispatch.kernel].pop_back();
    const Dispatch& other = later.dispatches[order.back()];
    if (dispatch.grid == other.grid || dispatch.grid == 0 || other.grid == 0) continue;
    throw Refusal{
        fmt::format(
            "the passes launched {} with different grid sizes: dispatch {} in '{}', and {} in '{}'",
            quote(kernels[dispatch.kernel]), dispatch.id, printable(first.path), other.id,
            printable(later.path)),
        "keep to the kernels that agree with --kernel, or evaluate each pass on its own"};
  }
  for (std::uint32_t kernel = 0; kernel < places.size(); ++kernel) {
    if (!places[kernel].empty()) throw fail(kernel);
  }
  if (first.gpu && later.gpu &&
      (first.gpu->architecture != later.gpu->architecture ||
       first.gpu->topology->compute_units != later.gpu->topology->compute_units)) {
    throw Refusal{fmt::format("'{}' and '{}' come from different kinds of GPU",
                              printable(first.path), printable(later.path)),
                  "evaluate each on its own"};
  }
  if (!first.gpu) first.gpu = later.gpu;
  for (Series& series : later.series) {
    Series& joined = first.series.emplace_back(
        Series{series.name, pass, std::vector<double>(order.size()), series.is_of_dispatch});
    for (std::size_t i = 0; i < order.size(); ++i) joined.values[i] = series.values[order[i]];
    series.values = {};
  }
}

void join_pass(RecordedPass& first, RecordedPass& later, std::uint32_t number,
               const KernelNames& kernels) {
  const auto has_rank = [](const RecordedPass& pass) {
    return starts_with(pass.begin()->first, "rank_");
  };
  const bool alone =
      first.size() == 1 && later.size() == 1 && !(has_rank(first) && has_rank(later));
  const auto same_key = [](const auto& a, const auto& b) { return a.first == b.first; };
  const auto fail = [&](const char* what) {
    return Refusal{fmt::format("the {} of the passes cannot be matched, as in '{}' and '{}'", what,
                               printable(first.begin()->second.begin()->second.path),
                               printable(later.begin()->second.begin()->second.path)),
                   "each set of counters is a pass, and needs the same ranks and GPUs; ranks are "
                   "matched by rank_N in their file names"};
  };
  if (!alone && !std::equal(first.begin(), first.end(), later.begin(), later.end(), same_key)) {
    throw fail("processes");
  }
  for (auto a = first.begin(), b = later.begin(); a != first.end(); ++a, ++b) {
    if (!std::equal(a->second.begin(), a->second.end(), b->second.begin(), b->second.end(),
                    same_key)) {
      throw fail("GPUs");
    }
    for (auto& [agent, timeline] : a->second) {
      join_into(timeline, b->second.at(agent), number, kernels);
    }
  }
}

}  // namespace

Results load_results(const std::vector<std::string>& paths, const std::string& run,
                     const std::string& pattern, const Log& log, const Progress& progress) {
  Results results;
  const auto filter = pattern.empty() ? nullptr : std::make_unique<KernelFilter>(pattern);
  std::vector<ResultFile> files;
  for (const std::string& path : result_files(paths, run, log)) {
    std::vector<Timeline> timelines = is_database(path)
                                          ? read_database(path, results.kernels, progress)
                                          : read_csv_results(path, results.kernels, progress);
    if (timelines.empty()) {
      log(LogLevel::Warn, fmt::format("'{}' has no counter values", printable(path)));
      continue;
    }
    for (Timeline& timeline : timelines) {
      if (filter) filter->apply(timeline, results.kernels);
    }
    files.push_back({path, naming_of(path), std::move(timelines)});
  }
  name_processes(files);
  std::map<std::string, RecordedPass> passes;
  for (ResultFile& file : files) add_file(passes, file);
  if (passes.empty()) {
    throw Refusal{"the results have no counter values", "collect some with --pmc"};
  }
  RecordedPass& first = passes.begin()->second;
  for (auto& [name, pass] : passes) {
    if (results.passes > 0) {
      join_pass(first, pass, static_cast<std::uint32_t>(results.passes), results.kernels);
    }
    ++results.passes;
  }
  for (auto& [process, gpus] : first) {
    for (auto& [agent, timeline] : gpus) {
      if (first.size() == 1 && !starts_with(process, "rank_")) timeline.process.clear();
      if (!timeline.dispatches.empty()) results.timelines.push_back(std::move(timeline));
    }
  }
  if (results.timelines.empty()) {
    throw Refusal{"no kernel matches " + quote(pattern),
                  "--kernel takes a POSIX extended regular expression"};
  }
  return results;
}

}  // namespace countercheck
