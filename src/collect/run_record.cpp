#include "collect/run_record.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/json_reader.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

constexpr int record_version = 1;
constexpr const char* version_key = "countercheck-run";

Gpu recorded_gpu(const Json& json) {
  const auto architecture = json.at("architecture").get<std::string>();
  Properties properties;
  for (const auto& [key, value] : json.at("properties").items()) {
    properties.emplace(key, value.get<std::uint64_t>());
  }
  return properties.empty()
             ? gpu_without_constants(architecture)
             : make_gpu(json.at("name").get<std::string>(), architecture, std::move(properties));
}

RunRecord record_from(const Json& json) {
  if (json.at(version_key) != record_version) throw Error("it is from a newer countercheck");
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  const auto number = [&](const char* key) { return json.at(key).get<std::uint64_t>(); };
  RunRecord record{{number("started"), text("plan"), json.at("part").get<bool>()}, number("pass")};
  for (const Json& pass : json.at("passes")) record.passes.push_back(pass.get<std::uint64_t>());
  if (json.contains("rank")) record.rank = Rank{number("rank"), number("ranks"), text("launch")};
  record.name = text("name");
  record.folders = text("folders");
  record.application = text("application");
  record.release = text("rocm");
  if (json.contains("gpu")) record.gpu = recorded_gpu(json.at("gpu"));
  for (const Json& file : json.at("definitions")) {
    record.definitions.push_back(
        {file.at("name").get<std::string>(), file.at("text").get<std::string>()});
  }
  return record;
}

}  // namespace

std::string start_of_record_name(std::uint64_t pass, std::optional<std::uint64_t> rank) {
  return fmt::format("{}{}_{}", record_prefix, pass, rank ? fmt::format("rank_{}_", *rank) : "");
}

std::string file_name_of(const RunRecord& record) {
  const auto rank = record.rank ? std::optional(record.rank->number) : std::nullopt;
  return start_of_record_name(record.pass, rank) + text_of(record.tag) + ".json";
}

std::string text_of(const RunRecord& record) {
  Json json = {{version_key, record_version},
               {"started", record.tag.started},
               {"plan", record.tag.plan},
               {"part", record.tag.is_part},
               {"pass", record.pass},
               {"passes", record.passes},
               {"name", record.name},
               {"folders", record.folders},
               {"application", record.application},
               {"rocm", record.release}};
  if (const auto& rank = record.rank) {
    json.update({{"rank", rank->number}, {"ranks", rank->count}, {"launch", rank->launch}});
  }
  if (const auto& gpu = record.gpu) {
    json["gpu"] = {
        {"name", gpu->name}, {"architecture", gpu->architecture}, {"properties", Json::object()}};
    for (const auto& [key, value] : gpu->properties) json["gpu"]["properties"][key] = value;
  }
  Json& files = json["definitions"] = Json::array();
  for (const auto& [name, text] : record.definitions) {
    files.push_back({{"name", name}, {"text", text}});
  }
  return json_document(json);
}

RunRecord read_run_record(const std::string& path) {
  const std::string text = read_regular_file(path);
  const auto failure = [&](std::string_view cause) {
    return Error(
        fmt::format("cannot read the record of a run in '{}': {}\nwithout that file, eval goes by "
                    "the names of the results",
                    printable(path), truncated(cause, 200)));
  };
  try {
    return record_from(read_json(text));
  } catch (const Error& error) {
    throw failure(error.what());
  } catch (const Json::exception&) {
    throw failure("a key is missing, or has a wrong value");
  }
}

}  // namespace countercheck
