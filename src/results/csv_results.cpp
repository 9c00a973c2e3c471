#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "catalog/agents.hpp"
#include "results/timeline.hpp"
#include "support/csv.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

// A spreadsheet may write 7 as 7.0.
std::optional<std::uint64_t> whole_number(std::string_view text) {
  if (const auto number = parse_decimal(text)) return number;
  const auto point = text.find('.');
  const bool zeros = point != text.npos && text.find_first_not_of('0', point + 1) == text.npos;
  return zeros ? parse_decimal(text.substr(0, point)) : std::nullopt;
}

double counter_value(const CsvReader& csv, std::string_view text) {
  double value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) {
    csv.fail(
        fmt::format("the value {} is no number{}", quote(text),
                    contains(text, ",") ? ": save it with a decimal point and no separators" : ""));
  }
  constexpr std::size_t exact_digits = 15;
  if (value >= 1e6 && text.find("E+") < exact_digits) {
    csv.fail(fmt::format("a spreadsheet has rounded the value {}: use the profiler's own file",
                         quote(text)));
  }
  return value;
}

std::string agent_info_for(const std::string& path) {
  std::string own = path.substr(0, path.rfind("counter_collection")) + "agent_info.csv";
  if (is_file(own)) return own;
  // Another process of this folder may have had other GPUs, so only a file that has no rival will
  // do.
  std::vector<std::string> found = entries_starting_with(parent_folder(path), "");
  const auto is_other = [](const std::string& name) { return !ends_with(name, "agent_info.csv"); };
  found.erase(std::remove_if(found.begin(), found.end(), is_other), found.end());
  return found.size() == 1 ? found.front() : "";
}

// "Agent 2" is a logical node; a bare number, from ROCm 6, a node; "GPU 0" counts among the GPUs.
Gpu gpu_of(const std::string& agent, const std::vector<Gpu>& gpus, const std::string& path) {
  const auto number = whole_number(agent.substr(agent.rfind(' ') + 1));
  if (starts_with(agent, "GPU") && number && *number < gpus.size()) return gpus[*number];
  const bool logical = starts_with(agent, "Agent");
  for (const char* key :
       {logical ? "logical_node_id" : "node_id", logical ? "node_id" : "logical_node_id"}) {
    for (const Gpu& gpu : gpus) {
      const auto id = gpu.properties.find(key);
      if (id != gpu.properties.end() && id->second == number) return gpu;
    }
  }
  throw Error(fmt::format("'{}' lists no GPU for the agent {} of the results", printable(path),
                          quote(agent)));
}

}  // namespace

std::vector<Timeline> read_csv_results(const std::string& path, KernelNames& kernels,
                                       const Progress& progress) {
  CsvReader csv(path, "Counter_Name");
  const std::size_t counter = csv.column("Counter_Name");
  const std::size_t value = csv.column("Counter_Value");
  const std::size_t dispatch = csv.column("Dispatch_Id");
  const std::size_t kernel = csv.column("Kernel_Name");
  const std::size_t agent = csv.column("Agent_Id");
  const auto process = csv.find_column("Process_Id");
  const auto grid = csv.find_column("Grid_Size");
  const auto workgroup = csv.find_column("Workgroup_Size");
  const auto start = csv.find_column("Start_Timestamp");
  const auto end = csv.find_column("End_Timestamp");
  const std::size_t last = csv.columns().size() - 1;

  TimelineBuilder builder(path, kernels, progress);
  while (csv.next()) {
    const auto id = whole_number(csv[dispatch]);
    if (!id) csv.fail(fmt::format("the Dispatch_Id {} is no whole number", quote(csv[dispatch])));
    if (csv[counter].empty()) csv.fail("the Counter_Name is empty");
    const std::uint64_t began = start && end ? whole_number(csv[*start]).value_or(0) : 0;
    const std::uint64_t ended = start && end ? whole_number(csv[*end]).value_or(0) : 0;
    if (!csv.row_is_terminated() && (last == value || (last == end && ended < began))) {
      csv.fail(
          "the file ends inside this row: it was cut off. If the row is whole, add a line end");
    }
    const bool timed = began > 0 && ended >= began;
    const Sample sample{process ? csv[*process] : "",
                        csv[agent],
                        csv[kernel],
                        csv[counter],
                        *id,
                        timed ? began : 0,
                        timed ? ended : 0,
                        counter_value(csv, csv[value]),
                        grid ? whole_number(csv[*grid]).value_or(0) : 0,
                        workgroup ? whole_number(csv[*workgroup]).value_or(0) : 0};
    if (const char* problem = builder.add(sample)) csv.fail(problem);
  }
  std::vector<Timeline> timelines = builder.finish();
  if (const std::string info = agent_info_for(path); !info.empty()) {
    const std::vector<Gpu> gpus = read_agent_info(info);
    for (Timeline& timeline : timelines) timeline.gpu = gpu_of(timeline.agent, gpus, info);
  }
  return timelines;
}

}  // namespace countercheck
