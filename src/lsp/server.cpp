#include "lsp/server.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "lsp/replies.hpp"
#include "lsp/wire.hpp"
#include "support/error.hpp"
#include "support/uri.hpp"

namespace countercheck::cli {
namespace {

using Json = nlohmann::json;

enum ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
};

struct OpenFile {
  std::string text;
  std::optional<std::int64_t> version;
  /// Nothing for unrelated YAML. A counter file stays one while it is half typed.
  std::optional<Checked> checked;
};

std::string text_at(const Json& json, const char* key) { return json.at(key).get<std::string>(); }

std::uint32_t offset_in(const Source& source, const Json& position) {
  const auto count = [&](const char* key) {
    const Json& value = position.at(key);
    if (!value.is_number_unsigned()) throw Error("a position counts from 0");
    return value.get<std::uint64_t>();
  };
  return offset_of(source, count("line"), count("character"));
}

Span span_in(const Source& source, const Json& range) {
  const std::uint32_t begin = offset_in(source, range.at("start"));
  return {begin, std::max(begin, offset_in(source, range.at("end")))};
}

class Server {
 public:
  Server(const std::function<void(std::string_view)>& send,
         const std::function<SettingsFinder()>& new_finder)
      : send_(send), new_finder_(new_finder), finder_(new_finder()) {}

  std::optional<int> exit_status;

  void handle(const std::string& body) {
    static const Json absent;
    const Json message = Json::parse(body, nullptr, false);
    if (message.is_discarded()) return refuse(absent, parse_error, "the message is no JSON");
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
      is_request ? answer(id, method, member("params"))
                 : handle_notification(method, member("params"));
    } catch (const Json::exception& error) {
      if (is_request) refuse(id, invalid_params, error.what());
    } catch (const Error& error) {
      if (is_request) refuse(id, invalid_params, error.what());
    } catch (const std::exception& error) {
      if (is_request) refuse(id, internal_error, error.what());
    }
  }

 private:
  static JsonWriter begin_message() {
    JsonWriter json;
    json.begin_object(JsonWriter::Layout::Inline).key("jsonrpc").text("2.0");
    return json;
  }

  static JsonWriter begin_reply(const Json& id) {
    JsonWriter json = begin_message();
    json.key("id").raw(id.dump());
    return json;
  }

  void send(JsonWriter& json) { send_(frame(json.end().take())); }

  void refuse(const Json& id, ErrorCode code, std::string_view reason) {
    JsonWriter json = begin_reply(id);
    send(json.key("error")
             .begin_object()
             .key("code")
             .raw(std::to_string(code))
             .key("message")
             .text(reason)
             .end());
  }

  void answer(const Json& id, const std::string& method, const Json& params) {
    if (shut_down_) return refuse(id, invalid_request, "the server is shut down");
    JsonWriter json = begin_reply(id);
    json.key("result");
    const auto feature = std::string_view(method).substr(method.find('/') + 1);
    if (method == "initialize") {
      write_capabilities(json);
    } else if (method == "shutdown") {
      shut_down_ = true;
      json.null();
    } else if (starts_with(method, "textDocument/") &&
               is_one_of(feature,
                         {"completion", "hover", "definition", "documentSymbol", "codeAction"})) {
      answer_about_file(json, feature, params);
    } else {
      return refuse(id, method_not_found, "unknown method");
    }
    send(json);
  }

  void answer_about_file(JsonWriter& json, std::string_view feature, const Json& params) {
    const std::string uri = text_at(params.at("textDocument"), "uri");
    const auto file = files_.find(uri);
    if (file == files_.end() || !file->second.checked) return void(json.null());
    const Checked& checked = *file->second.checked;
    const Source& source = *checked.file.source;
    if (feature == "documentSymbol") return write_outline(json, *checked.document);
    if (feature == "codeAction") {
      return write_code_actions(json, uri, checked.file, span_in(source, params.at("range")));
    }
    const std::uint32_t offset = offset_in(source, params.at("position"));
    if (feature == "completion") return write_completions(json, checked, offset);
    if (feature == "hover") return write_hover(json, checked, offset);
    write_definitions(json, uri, checked, offset);
  }

  void handle_notification(const std::string& method, const Json& params) {
    if (method == "exit") exit_status = shut_down_ ? 0 : 1;
    if (is_one_of(method, {"textDocument/didSave", "workspace/didChangeConfiguration",
                           "workspace/didChangeWatchedFiles"})) {
      finder_ = new_finder_();
      for (auto& [uri, file] : files_) check(uri, file);
    }
    if (!is_one_of(method,
                   {"textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"})) {
      return;
    }
    const Json& document = params.at("textDocument");
    const std::string uri = text_at(document, "uri");
    if (method == "textDocument/didOpen") {
      files_[uri] = {text_at(document, "text"), {}, {}};
      finder_ = new_finder_();
    }
    OpenFile& file = files_.at(uri);
    if (method == "textDocument/didClose") {
      if (file.checked) publish(uri, {}, {});
      files_.erase(uri);
      return;
    }
    if (method == "textDocument/didChange") {
      for (const Json& change : params.at("contentChanges")) apply(change, file.text);
    }
    if (document.contains("version") && document["version"].is_number_integer()) {
      file.version = document["version"];
    }
    check(uri, file);
  }

  static void apply(const Json& change, std::string& text) {
    const bool partial = change.contains("range") && !change["range"].is_null();
    const Span span =
        partial ? span_in(make_source({}, text), change["range"]) : make_span(0, text.size());
    text.replace(span.begin, span.end - span.begin, text_at(change, "text"));
  }

  void check(const std::string& uri, OpenFile& file) {
    const std::string path = path_of(uri);
    if (!file.checked && !read_if_for_profiler({path, file.text})) return;
    try {
      file.checked = check_text(path, file.text, finder_.for_file(path));
    } catch (const Error& error) {
      file.checked = check_text(path, file.text, {std::make_shared<const Target>(), {}});
      complain(std::string(error.what()) + "\nchecking without the configuration");
    }
    publish(uri, file.checked->file, file.version);
  }

  // Once, not at every keystroke.
  void complain(const std::string& problem) {
    if (std::exchange(last_problem_, problem) == problem) return;
    JsonWriter json = begin_message();
    json.key("method")
        .text("window/showMessage")
        .key("params")
        .begin_object()
        .key("type")
        .integer(1);
    send(json.key("message").text("countercheck: " + problem).end());
  }

  void publish(const std::string& uri, const FileReport& report,
               std::optional<std::int64_t> version) {
    JsonWriter json = begin_message();
    json.key("method")
        .text("textDocument/publishDiagnostics")
        .key("params")
        .begin_object()
        .key("uri")
        .text(uri);
    if (version) json.key("version").raw(std::to_string(*version));
    write_diagnostics(json.key("diagnostics"), uri, report);
    send(json.end());
  }

  const std::function<void(std::string_view)>& send_;
  const std::function<SettingsFinder()>& new_finder_;
  SettingsFinder finder_;
  std::map<std::string, OpenFile> files_;
  std::string last_problem_;
  bool shut_down_ = false;
};

}  // namespace

int serve(std::FILE* input, const std::function<void(std::string_view)>& send,
          const std::function<SettingsFinder()>& new_finder) {
  Server server(send, new_finder);
  while (!server.exit_status) {
    const auto body = read_message(input);
    if (!body) return 0;
    server.handle(*body);
  }
  return *server.exit_status;
}

}  // namespace countercheck::cli
