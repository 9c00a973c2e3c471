// rocprofv3's NAME_results.json, of ROCm 6.4 and 7.0.

#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"
#include "results/read/json_agents.hpp"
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

/// A dispatch that waits for the end of its process, by when its ids have their names.
struct PendingDispatch {
  DispatchRow row;
  std::uint64_t agent;
  std::uint64_t kernel;
  std::map<std::uint64_t, std::vector<double>> instances;
};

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
    is_in_records_ = is_in_callbacks && key == "counter_collection";
    if (is_in_callbacks) return depth == process_depth || is_in_records_;
    return is_one_of(section_, {"metadata", "agents", "counters", "kernel_symbols"});
  }

  bool keeps(std::size_t depth, const Json& parsed) {
    if (depth == record_depth && is_in_records_) {
      add_dispatch(parsed);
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
    const Json& data = record.at("dispatch_data");
    const Json& info = data.at("dispatch_info");
    PendingDispatch dispatch{{{},
                              {},
                              {},
                              whole_number_at(info, "dispatch_id"),
                              timestamp_at(data, "start_timestamp"),
                              timestamp_at(data, "end_timestamp"),
                              threads_at(info, "grid_size"),
                              threads_at(info, "workgroup_size")},
                             handle_at(info, "agent_id"),
                             whole_number_at(info, "kernel_id"),
                             {}};
    // Only their order tells their coordinates. A counter's list `instances` has another order.
    for (const Json& one : record.at("records")) {
      dispatch.instances[handle_at(one, "counter_id")].push_back(one.at("value").get<double>());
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
    if (pending_.empty()) return;
    const std::string process = json.at("metadata").at("pid").dump();
    std::map<std::uint64_t, std::string> kernels;
    std::map<std::uint64_t, std::string> counters;
    std::map<std::uint64_t, std::string> agents;
    for (const Json& symbol : json.at("kernel_symbols")) {
      kernels[whole_number_at(symbol, "kernel_id")] =
          symbol.at("formatted_kernel_name").get<std::string>();
    }
    for (const Json& counter : json.at("counters")) {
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
      dispatch.row.kernel = named(kernels, dispatch.kernel, "kernel");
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
  std::map<std::pair<std::string, std::string>, std::vector<Gpu>> gpus_;
  std::string section_;
  bool has_tool_ = false;
  bool is_in_records_ = false;
};

}  // namespace

FileContents read_json_results(const std::string& path, Reading& reading) {
  const File file = open_file(path);
  const auto in_file = [&](std::string_view problem) {
    return Error(fmt::format("cannot read the results in '{}': {}", printable(path),
                             truncated(problem, 200)));
  };
  try {
    JsonResults results(path, reading);
    read_json(
        file.get(),
        {[&](std::size_t depth, const std::string& key) { return results.enters(depth, key); },
         [&](std::size_t depth, const Json& object) { return results.keeps(depth, object); }});
    return {results.finish()};
  } catch (const Error& error) {
    if (contains(error.what(), "ill-formed UTF-8") && std::feof(file.get()) == 0) {
      throw in_file("it has text in another encoding: save it in UTF-8");
    }
    const bool is_cut = starts_with(error.what(), "parse error") && std::feof(file.get()) != 0;
    throw in_file(is_cut ? "the file ends too early: it was cut off" : error.what());
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw in_file(reason.substr(reason.find("] ") + 2));
  }
}

}  // namespace countercheck
