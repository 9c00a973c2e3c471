#include "report/result_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "report/json_parts.hpp"
#include "report/table.hpp"
#include "support/json.hpp"

namespace countercheck {
namespace {

constexpr std::size_t rows_per_write = 1000;

struct Tally {
  std::size_t count = 0;
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  bool mixes_passes = false;
};

/// Every column's name once, and for each timeline, the place of each of its columns among them.
struct Heading {
  std::vector<std::string> names;
  std::vector<std::vector<std::size_t>> places;
};

Heading heading_of(const Columns& columns) {
  Heading heading;
  std::map<std::string, std::size_t> known;
  for (const auto& own : columns) {
    auto& places = heading.places.emplace_back();
    for (const Column& column : own) {
      places.push_back(known.emplace(column.name, known.size()).first->second);
      if (places.back() == heading.names.size()) heading.names.push_back(column.name);
    }
  }
  return heading;
}

std::string rounded(double value) {
  return std::abs(value) >= 1e6 && std::abs(value) < 1e18 ? fmt::format("{:.0f}", value)
                                                          : fmt::format("{:.7g}", value);
}

// A spreadsheet would run text that starts like a formula.
std::string csv_text(std::string_view text) {
  const std::string shown = printable(text);
  std::string cell =
      !trim(shown).empty() && contains("=+-@", trim(shown).substr(0, 1)) ? "\"'" : "\"";
  for (const char c : shown) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::vector<std::string> mixed_names(const std::vector<Column>& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) {
    if (column.recipe.mixes_passes) names.push_back(column.name);
  }
  return names;
}

}  // namespace

void write_summary(const Results& results, const Columns& columns, const Sink& sink) {
  const Heading heading = heading_of(columns);
  std::vector<std::vector<Tally>> tallies(results.kernels.size());
  std::vector<std::uint32_t> order;  // Of first dispatch.
  std::vector<double> scratch;
  for (std::size_t t = 0; t < columns.size(); ++t) {
    const Timeline& timeline = results.timelines[t];
    for (std::size_t i = 0; i < timeline.dispatches.size() && !columns[t].empty(); ++i) {
      std::vector<Tally>& own = tallies[timeline.dispatches[i].kernel];
      if (own.empty()) order.push_back(timeline.dispatches[i].kernel);
      own.resize(heading.names.size());
      for (std::size_t c = 0; c < columns[t].size(); ++c) {
        const double value = value_of(columns[t][c], timeline, i, scratch);
        Tally& tally = own[heading.places[t][c]];
        if (std::isnan(value)) continue;
        tally = {tally.count + 1, tally.sum + value, std::min(tally.least, value),
                 std::max(tally.most, value),
                 tally.mixes_passes || columns[t][c].recipe.mixes_passes};
      }
    }
  }
  bool any_mixed = false;
  for (const std::uint32_t kernel : order) {
    TableRows rows{{"COUNTER", "DISPATCHES", "MEAN", "MINIMUM", "MAXIMUM"}};
    for (std::size_t c = 0; c < heading.names.size(); ++c) {
      const Tally& tally = tallies[kernel][c];
      any_mixed |= tally.mixes_passes;
      rows.push_back({printable(heading.names[c]) + (tally.mixes_passes ? " *" : ""),
                      std::to_string(tally.count)});
      if (tally.count == 0) continue;
      for (const double value :
           {tally.sum / static_cast<double>(tally.count), tally.least, tally.most}) {
        rows.back().push_back(rounded(value));
      }
    }
    sink(fmt::format("{}{}\n{}", kernel == order.front() ? "" : "\n",
                     truncated(results.kernels[kernel], 400), aligned(rows, "  ")));
  }
  if (any_mixed) {
    sink("\n* Its inputs come from different passes, so from different runs of the application.\n");
  }
}

void write_csv(const Results& results, const Columns& columns, const Sink& sink) {
  const Heading heading = heading_of(columns);
  std::string out = "Process,Agent_Id,Dispatch_Id,Kernel_Name";
  for (const std::string& name : heading.names) out += "," + csv_text(name);
  out += ",From_Different_Passes\n";
  std::vector<std::string> kernels(results.kernels.size());
  std::vector<double> scratch;
  for (std::size_t t = 0; t < columns.size(); ++t) {
    const Timeline& timeline = results.timelines[t];
    const std::string lead = csv_text(timeline.process) + "," + csv_text(timeline.agent);
    const std::string mixed = csv_text(join(mixed_names(columns[t]), " "));
    std::vector<double> values(heading.names.size(), no_value);
    for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
      const Dispatch& dispatch = timeline.dispatches[i];
      if (kernels[dispatch.kernel].empty()) {
        kernels[dispatch.kernel] = csv_text(results.kernels[dispatch.kernel]);
      }
      for (std::size_t c = 0; c < columns[t].size(); ++c) {
        values[heading.places[t][c]] = value_of(columns[t][c], timeline, i, scratch);
      }
      out += fmt::format("{},{},{}", lead, dispatch.id, kernels[dispatch.kernel]);
      for (const double value : values) out += std::isnan(value) ? "," : fmt::format(",{}", value);
      out.append(",").append(mixed).append("\n");
      if (i % rows_per_write == 0) sink(std::exchange(out, {}));
    }
  }
  sink(out);
}

void write_rows_as_json(const ResultsOutcome& outcome, const Sink& sink) {
  JsonArrayStream rows(report_as_json(outcome.report), "rows", sink);
  std::vector<double> scratch;
  for (std::size_t t = 0; t < outcome.columns.size(); ++t) {
    const Timeline& timeline = outcome.results.timelines[t];
    Json row = {{"dispatch", 0},
                {"kernel", ""},
                {"process", json_text_or_null(timeline.process)},
                {"agent", timeline.agent},
                {"values", Json::object()},
                {"from_different_passes", mixed_names(outcome.columns[t])}};
    Json& values = row["values"];
    for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
      row["dispatch"] = timeline.dispatches[i].id;
      row["kernel"] = outcome.results.kernels[timeline.dispatches[i].kernel];
      values.clear();
      for (const Column& column : outcome.columns[t]) {
        const double value = value_of(column, timeline, i, scratch);
        if (!std::isnan(value)) values[column.name] = json_number(value);
      }
      rows.add(row);
    }
  }
  rows.finish();
}

std::string render_text(const Array& array) {
  if (array.values.size() == 1) return fmt::format("{}\n", array.values.front());
  TableRows rows(1);
  for (const Dimension axis : array.axes) rows[0].emplace_back(short_name_of(axis));
  rows[0].emplace_back("VALUE");
  for (std::size_t record = 0; record < array.values.size(); ++record) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const Dimension axis : array.axes) {
      row.push_back(std::to_string(coordinate_of(array.shape, array.axes, record, axis)));
    }
    row.push_back(fmt::format("{}", array.values[record]));
  }
  return aligned(rows);
}

}  // namespace countercheck
