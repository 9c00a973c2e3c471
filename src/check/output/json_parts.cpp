#include "check/output/json_parts.hpp"

#include <utility>

namespace countercheck {

namespace {

Json position_as_json(Position position) {
  return json_object({{"line", position.line}, {"column", position.column}});
}

Json range_as_json(const Source& source, Span span) {
  return json_object({{"start", position_as_json(position_of(source, span.begin))},
                      {"end", position_as_json(position_of(source, span.end))}});
}

Json fix_as_json(const Source& source, const Fix& fix) {
  Json edits = Json::array();
  for (const Edit& edit : fix.edits) {
    edits.push_back(
        json_object({{"range", range_as_json(source, edit.span)}, {"text", edit.text}}));
  }
  return json_object({{"safe", fix.safe}, {"title", fix.title}, {"edits", std::move(edits)}});
}

Json diagnostic_as_json(const Source& source, const Diagnostic& diagnostic) {
  Json related = Json::array();
  for (const Related& other : diagnostic.related) {
    related.push_back(json_object({{"file", source.name},
                                   {"message", other.message},
                                   {"range", range_as_json(source, other.span)}}));
  }
  return json_object({{"file", source.name},
                      {"rule", info(diagnostic.rule).id},
                      {"severity", name_of(diagnostic.severity)},
                      {"message", diagnostic.message},
                      {"notes", diagnostic.notes},
                      {"help", diagnostic.help},
                      {"range", range_as_json(source, diagnostic.span)},
                      {"counter", json_text_or_null(diagnostic.counter)},
                      {"architectures", diagnostic.architectures},
                      {"related", std::move(related)},
                      {"fix", diagnostic.fix ? fix_as_json(source, *diagnostic.fix) : Json()}});
}

}  // namespace

Json report_as_json(const Report& report) {
  Json diagnostics = Json::array();
  for (const FileReport& file : report.files) {
    for (const Diagnostic& diagnostic : file.diagnostics) {
      diagnostics.push_back(diagnostic_as_json(*file.source, diagnostic));
    }
  }
  Json json = {{"version", 1}};
  json["target"] = {{"rocm", report.rocm},
                    {"table", report.table},
                    {"architectures", report.architectures},
                    {"gpu", report.gpus.size() == 1 ? Json(report.gpus.front()) : Json()},
                    {"releases", report.releases},
                    {"gpus", report.gpus}};
  json["diagnostics"] = std::move(diagnostics);
  if (!report.unreadable.empty()) json["unreadable"] = report.unreadable;
  json["summary"] = {{"errors", count(report, Severity::Error)},
                     {"warnings", count(report, Severity::Warning)},
                     {"notes", count(report, Severity::Note)}};
  return json;
}

JsonArrayStream::JsonArrayStream(Json head, const char* key, const Sink& sink) : sink_(sink) {
  head[key] = Json::array();
  pending_ = json_document(head);
  pending_.erase(pending_.rfind(']'));
}

void JsonArrayStream::add(const Json& item) {
  constexpr std::size_t bytes_per_write = 1U << 16U;
  pending_ += is_empty_ ? "\n    " : ",\n    ";
  pending_ += json_line(item);
  is_empty_ = false;
  if (pending_.size() >= bytes_per_write) sink_(std::exchange(pending_, {}));
}

void JsonArrayStream::finish() { sink_(pending_ + (is_empty_ ? "" : "\n  ") + "]\n}\n"); }

}  // namespace countercheck
