// What a rocpd database holds beside kernels: the series of rocprofiler-systems, and RCCL's calls.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/format.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "results/read/database_tables.hpp"
#include "results/read/sqlite.hpp"

namespace countercheck {
namespace {

constexpr std::string_view rccl_prefix = "RCCL Comm ";
constexpr double not_supported = 65535;  // What amd-smi gives for a sensor that the GPU lacks.

constexpr double too_many = 1e7;

// Some releases store bytes as "MB", and nanoseconds as "sec".
bool belies_its_unit(const SampledSeries& series) {
  return is_one_of(series.unit, {"MB", "sec"}) &&
         std::any_of(series.points.begin(), series.points.end(),
                     [](const auto& point) { return point.value > too_many; });
}

// One event may have several samples, all of one time. A join would repeat its values.
std::map<RowKey, std::uint64_t> read_sample_times(const std::string& path) {
  std::map<RowKey, std::uint64_t> times;
  for (SqlRows rows(path, "SELECT guid, event_id, timestamp FROM rocpd_sample"); rows.next();) {
    std::uint64_t& time =
        times.try_emplace({std::string(rows.text(0)), rows.whole(1)}, UINT64_MAX).first->second;
    time = std::min(time, rows.whole(2));
  }
  return times;
}

SampledSeries start_series(const RowKey& key, const DatabaseCounter& counter,
                           const DatabaseTables& tables) {
  const auto agent = tables.agents.find({key.first, counter.agent});
  const bool is_of_gpu = agent != tables.agents.end() && !agent->second.is_cpu;
  SampledSeries series{counter.process,     is_of_gpu ? agent->second.name : "",
                       counter.name,        counter.unit == "w" ? "W" : counter.unit,
                       SampleKind::Reading, {}};
  if (starts_with(counter.name, rccl_prefix)) {
    series.name = counter.name.substr(0, counter.name.find(" GPU"));
    series.kind = SampleKind::RunningTotal;
  } else if (is_one_of(counter.unit, {"count", "Unit Count"})) {
    series.unit = "count";
    series.kind = SampleKind::Count;
  }
  return series;
}

struct Transfer {
  std::uint64_t time;
  double stored;  ///< The running total of both directions of its GPU.
  double bytes;   ///< Its own size, or `no_value`.
  SampledSeries* series;
};

double transfer_bytes(std::string_view extdata) {
  const Json json = Json::parse(extdata, nullptr, false);
  const auto found = json.find("transfer_bytes");
  return found != json.end() && found->is_number() ? found->get<double>() : no_value;
}

// Gives each direction of one GPU a running total of its own.
void add_up_transfers(std::vector<Transfer>& transfers) {
  std::stable_sort(transfers.begin(), transfers.end(),
                   [](const Transfer& a, const Transfer& b) { return a.stored < b.stored; });
  double before = 0;
  for (Transfer& transfer : transfers) {
    if (std::isnan(transfer.bytes)) transfer.bytes = transfer.stored - before;
    before = transfer.stored;
  }
  std::stable_sort(transfers.begin(), transfers.end(),
                   [](const Transfer& a, const Transfer& b) { return a.time < b.time; });
  for (const Transfer& transfer : transfers) {
    auto& points = transfer.series->points;
    points.push_back({transfer.time, transfer.bytes + (points.empty() ? 0 : points.back().value)});
  }
}

std::vector<SampledSeries> read_sampled(const std::string& path, const DatabaseTables& tables,
                                        std::size_t& unsupported) {
  const std::map<RowKey, std::uint64_t> times = read_sample_times(path);
  std::map<RowKey, SampledSeries> by_counter;
  std::map<std::pair<std::string, std::string>, std::vector<Transfer>> transfers;
  for (SqlRows rows(path, "SELECT guid, event_id, pmc_id, value, extdata FROM rocpd_pmc_event");
       rows.next();) {
    const RowKey key{rows.text(0), rows.whole(2)};
    const auto time = times.find({key.first, rows.whole(1)});
    const auto counter = tables.counters.find(key);
    if (time == times.end() || counter == tables.counters.end() || !std::isfinite(rows.number(3))) {
      continue;
    }
    const auto [entry, is_new] = by_counter.try_emplace(key);
    SampledSeries& series = entry->second;
    if (is_new) series = start_series(key, counter->second, tables);
    if (series.kind == SampleKind::RunningTotal) {
      transfers[{series.process, series.agent}].push_back(
          {time->second, rows.number(3), transfer_bytes(rows.text(4)), &series});
    } else if (series.unit == "%" && rows.number(3) == not_supported) {
      ++unsupported;
    } else {
      series.points.push_back({time->second, rows.number(3)});
    }
  }
  for (auto& [gpu, own] : transfers) add_up_transfers(own);
  std::vector<SampledSeries> all;
  for (auto& [key, series] : by_counter) {
    if (series.points.empty()) continue;
    if (belies_its_unit(series)) series.unit.clear();
    std::stable_sort(series.points.begin(), series.points.end(),
                     [](const auto& a, const auto& b) { return a.time < b.time; });
    all.push_back(std::move(series));
  }
  std::stable_sort(all.begin(), all.end(), [](const SampledSeries& a, const SampledSeries& b) {
    return std::tie(a.process, a.agent) < std::tie(b.process, b.agent);
  });
  return all;
}

}  // namespace

Activity read_activity(const std::string& path, const DatabaseTables& tables) {
  Activity activity;
  if (tables.is_of_systems) {
    activity.sampled = read_sampled(path, tables, activity.unsupported_points);
  }
  // A call that took no time is a sample.
  for (const auto& [view, times] :
       {std::pair{"regions", "start, \"end\""}, {"samples", "timestamp, timestamp"}}) {
    if (!has_table(path, view)) continue;
    SqlRows rows(path, fmt::format("SELECT pid, guid, name, tid, {} FROM {} WHERE category IN "
                                   "('RCCL_API', 'rocm_rccl_api')",
                                   times, view));
    while (rows.next()) {
      activity.calls[process_key(rows.text(0), rows.text(1))].push_back(
          {std::string(rows.text(2)), rows.whole(3), rows.whole(4),
           std::max(rows.whole(4), rows.whole(5))});
    }
  }
  return activity;
}

}  // namespace countercheck
