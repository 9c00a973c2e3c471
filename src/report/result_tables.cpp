#include "report/result_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "output.hpp"
#include "report/json.hpp"

namespace countercheck::cli {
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

void print_summary(const Results& results, const Columns& columns) {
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
    std::vector<std::vector<std::string>> rows{
        {"COUNTER", "DISPATCHES", "MEAN", "MINIMUM", "MAXIMUM"}};
    for (std::size_t c = 0; c < heading.names.size(); ++c) {
      const Tally& tally = tallies[kernel][c];
      any_mixed |= tally.mixes_passes;
      rows.push_back({printable(heading.names[c]) + (tally.mixes_passes ? " *" : ""),
                      std::to_string(tally.count)});
      if (tally.count == 0) continue;
      for (const double value :
           {tally.sum / static_cast<double>(tally.count), tally.least, tally.most})
        rows.back().push_back(rounded(value));
    }
    print(fmt::format("{}{}\n{}", kernel == order.front() ? "" : "\n",
                      truncated(results.kernels[kernel], 400), aligned(rows, "  ")));
  }
  if (any_mixed)
    print(
        "\n* Its inputs come from different passes, so from different runs of the application.\n");
}

void print_csv(const Results& results, const Columns& columns) {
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
      if (kernels[dispatch.kernel].empty())
        kernels[dispatch.kernel] = csv_text(results.kernels[dispatch.kernel]);
      for (std::size_t c = 0; c < columns[t].size(); ++c)
        values[heading.places[t][c]] = value_of(columns[t][c], timeline, i, scratch);
      out += fmt::format("{},{},{}", lead, dispatch.id, kernels[dispatch.kernel]);
      for (const double value : values) out += std::isnan(value) ? "," : fmt::format(",{}", value);
      out.append(",").append(mixed).append("\n");
      if (i % rows_per_write == 0) print(std::exchange(out, {}));
    }
  }
  print(out);
}

void print_json(const Results& results, const Columns& columns, const Report& report) {
  JsonWriter json = begin_json(report);
  json.key("rows").begin_array();
  std::vector<double> scratch;
  for (std::size_t t = 0; t < columns.size(); ++t) {
    const Timeline& timeline = results.timelines[t];
    const std::vector<std::string> mixed = mixed_names(columns[t]);
    for (std::size_t i = 0; i < timeline.dispatches.size(); ++i) {
      json.begin_object(JsonWriter::Layout::Inline)
          .key("dispatch")
          .integer(timeline.dispatches[i].id);
      json.key("kernel").text(results.kernels[timeline.dispatches[i].kernel]);
      json.key("process")
          .text_or_null(timeline.process)
          .key("agent")
          .text(timeline.agent)
          .key("values")
          .begin_object();
      for (const Column& column : columns[t]) {
        if (const double value = value_of(column, timeline, i, scratch); !std::isnan(value))
          json.key(column.name).number(value);
      }
      json.end().key("from_different_passes").texts(mixed).end();
      if (i % rows_per_write == 0) print(json.take());
    }
  }
  print(json.end().end().take());
}

}  // namespace countercheck::cli
