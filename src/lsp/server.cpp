#include "lsp/server.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/json_reader.hpp"
#include "base/uri.hpp"
#include "check/output/text.hpp"
#include "lsp/changes.hpp"
#include "lsp/replies.hpp"
#include "lsp/wire.hpp"
#include "project/check_files.hpp"

namespace countercheck {
namespace {

enum ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
};

struct OpenFile {
  std::string text;
  std::optional<std::int64_t> version;
  /// Nothing for unrelated YAML. A counter file stays one while it is half typed.
  std::optional<Checked> checked;
  bool is_changed = false;  ///< Since it was last checked.
};

std::string text_at(const Json& json, const char* key) { return json.at(key).get<std::string>(); }

// Nothing for a text that is not for the profiler, unless the file has been checked before. Throws
// Error.
std::optional<Checked> check_text(const NamedText& text, const OpenFile& file,
                                  SettingsFinder& finder) {
  CheckRequest request;
  request.standard_input = text;
  request.only_counter_files = !file.checked;
  const Project project = read_project(request, finder);
  if (project.files.empty()) return std::nullopt;
  const Use& use = project.files.front().front();
  Checked checked{use.input, use.settings.target, {}, check_project(project)};
  checked.file = std::move(checked.others.files.front());
  checked.others.files.erase(checked.others.files.begin());
  return checked;
}

class Server {
 public:
  Server(const Sink& send, const Preferences& preferences)
      : send_(send), preferences_(preferences), finder_(preferences) {}

  std::optional<int> exit_status;

  bool has_changes() const {
    return std::any_of(files_.begin(), files_.end(),
                       [](const auto& entry) { return entry.second.is_changed; });
  }

  void check_changed() {
    for (auto& [uri, file] : files_) {
      if (std::exchange(file.is_changed, false)) check(uri, file);
    }
  }

  void handle(const std::string& body) {
    const Json absent;
    Json parsed;
    try {
      parsed = read_json(body);
    } catch (const Error&) {
      return refuse(absent, parse_error, "the message is no JSON");
    }
    const Json& message = parsed;
    const auto member = [&](const char* key) -> const Json& {
      return message.contains(key) ? message[key] : absent;
    };
    const Json& id =
        member("id").is_string() || member("id").is_number_integer() ? member("id") : absent;
    if (!member("method").is_string()) {
      if (!message.contains("result") && !message.contains("error")) {
        refuse(id, invalid_request, "there is no method");
      }
      return;
    }
    const bool is_request = message.contains("id");
    try {
      const std::string method = text_at(message, "method");
      if (is_request) {
        answer(id, method, member("params"));
      } else {
        handle_notification(method, member("params"));
      }
    } catch (const Json::exception& error) {
      if (is_request) refuse(id, invalid_params, error.what());
    } catch (const Error& error) {
      if (is_request) refuse(id, invalid_params, error.what());
    } catch (const std::exception& error) {
      if (is_request) refuse(id, internal_error, error.what());
    }
  }

 private:
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    send_(frame(json_line(message)));
  }

  void reply(const Json& id, Json result) { send({{"id", id}, {"result", std::move(result)}}); }

  void refuse(const Json& id, ErrorCode code, std::string_view reason) {
    send({{"id", id}, {"error", {{"code", code}, {"message", reason}}}});
  }

  void notify(const char* method, Json params) {
    send({{"method", method}, {"params", std::move(params)}});
  }

  void answer(const Json& id, const std::string& method, const Json& params) {
    if (shut_down_) return refuse(id, invalid_request, "the server is shut down");
    const auto feature = std::string_view(method).substr(method.find('/') + 1);
    if (!is_initialized_ && method != "initialize") {
      return refuse(id, not_initialized, "the server is not initialized");
    }
    check_changed();
    if (method == "countercheck/target") {
      reply(id, target_of(text_at(params.at("textDocument"), "uri")));
    } else if (method == "initialize") {
      is_initialized_ = true;
      reply(id, capabilities_reply());
    } else if (method == "shutdown") {
      shut_down_ = true;
      reply(id, nullptr);
    } else if (starts_with(method, "textDocument/") &&
               is_one_of(feature,
                         {"completion", "hover", "definition", "documentSymbol", "codeAction"})) {
      reply(id, answer_about_file(feature, params));
    } else {
      refuse(id, method_not_found, "unknown method");
    }
  }

  // For a status bar. Null for a file that is not for the profiler.
  Json target_of(const std::string& uri) const {
    const auto file = files_.find(uri);
    if (file == files_.end() || !file->second.checked) return nullptr;
    const Report& report = file->second.checked->others;
    return {{"hardware", describe_hardware(report)},
            {"releases", report.releases},
            {"description", describe_target(report)}};
  }

  Json answer_about_file(std::string_view feature, const Json& params) {
    const std::string uri = text_at(params.at("textDocument"), "uri");
    const auto file = files_.find(uri);
    if (file == files_.end() || !file->second.checked) return nullptr;
    const Checked& checked = *file->second.checked;
    const Source& source = *checked.file.source;
    if (feature == "documentSymbol") return outline_reply(checked);
    if (feature == "codeAction") {
      return code_actions_reply(uri, checked.file, span_in(source, params.at("range")));
    }
    const std::uint32_t offset = offset_in(source, params.at("position"));
    if (feature == "completion") return completions_reply(checked, offset);
    if (feature == "hover") return hover_reply(checked, offset);
    return definitions_reply(uri, checked, offset);
  }

  void forget_settings() { finder_ = SettingsFinder(preferences_); }

  void handle_notification(const std::string& method, const Json& params) {
    if (method == "exit") exit_status = shut_down_ ? 0 : 1;
    if (is_one_of(method, {"textDocument/didSave", "workspace/didChangeConfiguration",
                           "workspace/didChangeWatchedFiles"})) {
      forget_settings();
      for (auto& [uri, file] : files_) file.is_changed = true;
    }
    if (!is_one_of(method,
                   {"textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"})) {
      return;
    }
    const Json& document = params.at("textDocument");
    const std::string uri = text_at(document, "uri");
    if (method == "textDocument/didOpen") {
      files_[uri] = {text_at(document, "text"), {}, {}};
      forget_settings();
    }
    OpenFile& file = files_.at(uri);
    if (method == "textDocument/didClose") {
      if (file.checked) publish(uri, {}, {});
      files_.erase(uri);
      return;
    }
    if (method == "textDocument/didChange") {
      file.text = with_changes(file.text, params.at("contentChanges"));
    }
    if (document.contains("version") && document["version"].is_number_integer()) {
      file.version = document["version"];
    }
    file.is_changed = true;
    if (method == "textDocument/didOpen") check_changed();
  }

  void check(const std::string& uri, OpenFile& file) {
    const NamedText text{path_of(uri), file.text, starts_with(uri, "file:")};
    try {
      file.checked = check_text(text, file, finder_);
      if (file.checked) complain_of_others(file.checked->others);
    } catch (const Error& error) {
      file.checked = check_without_configuration(text, file);
      complain(std::string(error.what()) + "\nchecking without these settings");
    }
    if (file.checked) publish(uri, file.checked->file, file.version);
  }

  std::optional<Checked> check_without_configuration(const NamedText& text,
                                                     const OpenFile& file) const {
    Preferences stated = preferences_;
    stated.configuration.isolated = true;
    try {
      SettingsFinder finder(stated);
      return check_text(text, file, finder);
    } catch (const Error&) {  // The fault is in the server's own options.
      SettingsFinder finder({{}, stated.configuration, {}, {}});
      return check_text(text, file, finder);
    }
  }

  // The errors of the files that load before this one fail its check in the shell too.
  void complain_of_others(const Report& report) {
    for (const FileReport& file : report.files) {
      const auto is_error = [](const Diagnostic& one) { return one.severity == Severity::Error; };
      const auto error = std::find_if(file.diagnostics.begin(), file.diagnostics.end(), is_error);
      if (error == file.diagnostics.end()) continue;
      Report first;
      first.files = {{file.source, {*error}}};
      return complain("a file that this one needs has errors:\n" +
                      std::string(trim(render_lines(first, Colour::Off))));
    }
  }

  // Once, not at every keystroke.
  void complain(const std::string& problem) {
    constexpr int error = 1;
    if (std::exchange(last_problem_, problem) == problem) return;
    notify("window/showMessage", {{"type", error}, {"message", "countercheck: " + problem}});
  }

  void publish(const std::string& uri, const FileReport& report,
               std::optional<std::int64_t> version) {
    Json params = {{"uri", uri}};
    if (version) params["version"] = *version;
    params["diagnostics"] = diagnostics_reply(uri, report);
    notify("textDocument/publishDiagnostics", std::move(params));
  }

  const Sink& send_;
  const Preferences& preferences_;
  SettingsFinder finder_;
  std::map<std::string, OpenFile> files_;
  std::string last_problem_;
  bool is_initialized_ = false;
  bool shut_down_ = false;
};

}  // namespace

int serve(int input, const Sink& send, const Preferences& preferences) {
  // Each message of a burst can arrive a moment after the pipe has run dry.
  constexpr int burst_milliseconds = 20;
  MessageReader reader(input);
  bool is_in_burst = false;
  const Sink send_and_watch = [&](std::string_view text) {
    is_in_burst = reader.has_more(0);
    send(text);
  };
  Server server(send_and_watch, preferences);
  while (!server.exit_status) {
    if (server.has_changes()) {
      is_in_burst = reader.has_more(is_in_burst ? burst_milliseconds : 0);
      if (!is_in_burst) server.check_changed();
    }
    const auto body = reader.next();
    if (!body) break;
    server.handle(*body);
  }
  if (!server.exit_status) server.check_changed();
  return server.exit_status.value_or(0);
}

}  // namespace countercheck
