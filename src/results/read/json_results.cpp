// rocprofv3's NAME_results.json, of ROCm 6.4 and 7.0.

#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "results/read/gzip.hpp"
#include "results/read/json_agents.hpp"
#include "results/read/json_text.hpp"
#include "results/read/timeline_builder.hpp"

namespace countercheck {
namespace {

// How deep the parser is at the keys of a process, and at the items of its callback records.
constexpr std::size_t process_depth = 3;
constexpr std::size_t record_depth = 5;

// A program that saves the file again may write 8 as 8.0.
std::uint64_t whole_number_at(const Json& json, const char* key) {
  const Json& value = json.at(key);
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number >= 0x1p64 || number != std::floor(number)) {
    throw Error(fmt::format("a \"{}\" is no whole number from 0 to 2^64-1", key));
  }
  return static_cast<std::uint64_t>(number);
}

std::uint64_t timestamp_at(const Json& json, const char* key) {
  return json.contains(key) ? whole_number_at(json, key) : 0;
}

std::uint64_t handle_at(const Json& json, const char* key) {
  return whole_number_at(json.at(key), "handle");
}

std::uint64_t threads_at(const Json& info, const char* key) {
  if (!info.contains(key)) return 0;
  std::uint64_t threads = 1;
  for (const char* axis : {"x", "y", "z"}) threads *= whole_number_at(info[key], axis);
  return threads;
}

Resources::Figure figure_at(const Json& json, const char* key) {
  return json.contains(key) ? resource_figure(whole_number_at(json, key)) : Resources::unknown;
}

/// A dispatch that waits for the end of its process, by when its ids have their names.
struct PendingDispatch {
  DispatchRow row;
  std::uint64_t agent;
  std::uint64_t kernel;
  std::uint64_t new_name;  ///< From --kernel-rename, or 0.
  std::map<std::uint64_t, std::vector<double>> instances;
};

PendingDispatch pending_dispatch(const Json& data) {
  const Json& info = data.at("dispatch_info");
  DispatchRow row{{},
                  {},
                  {},
                  whole_number_at(info, "dispatch_id"),
                  timestamp_at(data, "start_timestamp"),
                  timestamp_at(data, "end_timestamp"),
                  threads_at(info, "grid_size"),
                  threads_at(info, "workgroup_size")};
  row.resources.lds_bytes = figure_at(info, "group_segment_size");
  row.resources.has_dynamic_lds = true;
  row.resources.scratch_bytes = figure_at(info, "private_segment_size");
  const Json correlation = data.value("correlation_id", Json::object());
  const bool is_renamed = correlation.contains("external") && correlation["external"].is_number();
  return {row,
          handle_at(info, "agent_id"),
          whole_number_at(info, "kernel_id"),
          is_renamed ? whole_number_at(correlation, "external") : 0,
          {}};
}

std::map<std::uint64_t, std::string> new_names_in(const Json& process) {
  std::map<std::uint64_t, std::string> names;
  const Json::json_pointer place("/strings/correlation_id/external");
  if (!process.contains(place)) return names;
  for (const Json& entry : process.at(place)) {
    names[whole_number_at(entry, "key")] = entry.at("value").get<std::string>();
  }
  return names;
}

// The file may hold gigabytes of traces, so each record is taken as it is parsed, and then dropped.
class JsonResults {
 public:
  JsonResults(const std::string& path, Reading& reading) : builder_(path, reading) {}

  bool enters(std::size_t depth, const std::string& key) {
    if (depth > process_depth + 1) return true;
    if (depth == 1) {
      const bool is_tool = key == "rocprofiler-sdk-tool";
      has_tool_ |= is_tool;
      return is_tool;
    }
    if (depth == process_depth) section_ = key;
    const bool is_in_callbacks = section_ == "callback_records";
    const bool is_in_buffers = section_ == "buffer_records";
    is_in_records_ = is_in_callbacks && key == "counter_collection";
    is_in_trace_ = is_in_buffers && key == "kernel_dispatch";
    if (is_in_callbacks || is_in_buffers) {
      return depth == process_depth || is_in_records_ || is_in_trace_;
    }
    if (section_ == "strings") return depth == process_depth || key == "correlation_id";
    return is_one_of(section_, {"metadata", "agents", "counters", "kernel_symbols"});
  }

  void show_progress() const { builder_.show_progress(pending_.size() + traced_.size()); }

  bool keeps(std::size_t depth, const Json& parsed) {
    if (depth == record_depth && is_in_records_) {
      add_dispatch(parsed);
    } else if (depth == record_depth && is_in_trace_) {
      if (pending_.empty()) traced_.push_back(pending_dispatch(parsed));
    } else if (depth == process_depth - 1) {
      end_process(parsed);
    } else {
      return true;
    }
    return false;
  }

  std::vector<Timeline> finish() {
    if (!has_tool_) throw Error("it has no \"rocprofiler-sdk-tool\", so it is not from rocprofv3");
    std::vector<Timeline> timelines = builder_.finish();
    for (Timeline& timeline : timelines) {
      timeline.possible_gpus = gpus_.at({timeline.process, timeline.agent});
    }
    return timelines;
  }

 private:
  void add_dispatch(const Json& record) {
    PendingDispatch dispatch = pending_dispatch(record.at("dispatch_data"));
    // Only their order tells their coordinates. A counter's list `instances` has another order.
    for (const Json& one : record.at("records")) {
      const Json& value = one.at("value");
      dispatch.instances[handle_at(one, "counter_id")].push_back(
          value.is_null() ? no_value : value.get<double>());
    }
    pending_.push_back(std::move(dispatch));
  }

  template <typename Value>
  static const Value& named(const std::map<std::uint64_t, Value>& names, std::uint64_t id,
                            const char* kind) {
    const auto found = names.find(id);
    if (found == names.end()) throw Error(fmt::format("it does not list the {} {}", kind, id));
    return found->second;
  }

  void end_process(const Json& json) {
    // A trace beside counters has the same times.
    if (pending_.empty()) pending_.swap(traced_);
    traced_.clear();
    if (pending_.empty()) return;
    const std::map<std::uint64_t, std::string> new_names = new_names_in(json);
    const std::string process = json.at("metadata").at("pid").dump();
    std::map<std::uint64_t, const Json*> symbols;
    std::map<std::uint64_t, std::string> counters;
    std::map<std::uint64_t, std::string> agents;
    for (const Json& symbol : json.at("kernel_symbols")) {
      symbols[whole_number_at(symbol, "kernel_id")] = &symbol;
    }
    for (const Json& counter : json.value("counters", Json::array())) {
      counters[handle_at(counter, "id")] = counter.at("name").get<std::string>();
    }
    for (const Json& agent : json.at("agents")) {
      const std::string name = "Agent " + agent.at("logical_node_id").dump();
      agents[handle_at(agent, "id")] = name;
      gpus_[{process, name}] = gpu_from_json(agent.at("name").get<std::string>(), agent);
    }
    for (; !pending_.empty(); pending_.pop_front()) {
      PendingDispatch& dispatch = pending_.front();
      dispatch.row.process = process;
      dispatch.row.agent = named(agents, dispatch.agent, "agent");
      const Json& symbol = *named(symbols, dispatch.kernel, "kernel");
      const auto new_name = new_names.find(dispatch.new_name);
      dispatch.row.kernel = new_name != new_names.end() && !new_name->second.empty()
                                ? new_name->second
                                : symbol.at("formatted_kernel_name").get_ref<const std::string&>();
      dispatch.row.resources.vgprs = figure_at(symbol, "arch_vgpr_count");
      dispatch.row.resources.sgprs = figure_at(symbol, "sgpr_count");
      dispatch.row.resources.accum_vgprs = figure_at(symbol, "accum_vgpr_count");
      if (const char* problem = builder_.go_to(dispatch.row)) throw Error(problem);
      for (const auto& [id, values] : dispatch.instances) {
        if (const char* problem = builder_.add_instances(named(counters, id, "counter"), values)) {
          throw Error(problem);
        }
      }
    }
  }

  TimelineBuilder builder_;
  std::deque<PendingDispatch> pending_;
  std::deque<PendingDispatch> traced_;  // Without counters.
  std::map<std::pair<std::string, std::string>, std::vector<Gpu>> gpus_;
  std::string section_;
  bool has_tool_ = false;
  bool is_in_records_ = false;
  bool is_in_trace_ = false;
};

}  // namespace

FileContents read_json_results(const std::string& path, Reading& reading) {
  JsonResults results(path, reading);
  JsonText text([&results, bytes = unpacked_bytes(path), is_first = true](
                    char* buffer, std::size_t size) mutable {
    const std::size_t got = bytes(buffer, size);
    if (!std::exchange(is_first, false) && got > 0) results.show_progress();
    return got;
  });
  std::istream stream(&text);
  const auto in_file = [&](std::string_view problem) {
    return Error(fmt::format("cannot read the results in '{}': {}", printable(path),
                             truncated(problem, 200)));
  };
  try {
    read_json(
        stream,
        {[&](std::size_t depth, const std::string& key) { return results.enters(depth, key); },
         [&](std::size_t depth, const Json& object) { return results.keeps(depth, object); }});
    return {results.finish()};
  } catch (const Error& error) {
    if (contains(error.what(), "ill-formed UTF-8") && !text.is_at_end()) {
      throw in_file("it has text in another encoding: save it in UTF-8");
    }
    const bool is_cut = starts_with(error.what(), "parse error") && text.is_at_end();
    throw in_file(is_cut ? "the file ends too early: it was cut off" : error.what());
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw in_file(reason.substr(reason.find("] ") + 2));
  }
}

}  // namespace countercheck
