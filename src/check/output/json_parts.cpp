#include "check/output/json_parts.hpp"

#include <utility>

namespace countercheck {

namespace {

Json position_as_json(Position position) {
  return {{"line", position.line}, {"column", position.column}};
}

Json range_as_json(const Source& source, Span span) {
  return {{"start", position_as_json(position_of(source, span.begin))},
          {"end", position_as_json(position_of(source, span.end))}};
}

Json fix_as_json(const Source& source, const Fix& fix) {
  Json edits = Json::array();
  for (const Edit& edit : fix.edits) {
    edits.push_back({{"range", range_as_json(source, edit.span)}, {"text", edit.text}});
  }
  return {{"safe", fix.safe}, {"title", fix.title}, {"edits", std::move(edits)}};
}

Json diagnostic_as_json(const Source& source, const Diagnostic& diagnostic) {
  Json related = Json::array();
  for (const Related& other : diagnostic.related) {
    related.push_back({{"file", source.name},
                       {"message", other.message},
                       {"range", range_as_json(source, other.span)}});
  }
  return {{"file", source.name},
          {"rule", info(diagnostic.rule).id},
          {"severity", name_of(diagnostic.severity)},
          {"message", diagnostic.message},
          {"notes", diagnostic.notes},
          {"help", diagnostic.help},
          {"range", range_as_json(source, diagnostic.span)},
          {"counter", json_text_or_null(diagnostic.counter)},
          {"architectures", diagnostic.architectures},
          {"related", std::move(related)},
          {"fix", diagnostic.fix ? fix_as_json(source, *diagnostic.fix) : Json()}};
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
  if (!report.older_releases.empty()) json["target"]["older_releases"] = report.older_releases;
  json["diagnostics"] = std::move(diagnostics);
  if (!report.unreadable.empty()) json["unreadable"] = report.unreadable;
  json["summary"] = {{"errors", count(report, Severity::Error)},
                     {"warnings", count(report, Severity::Warning)},
                     {"notes", count(report, Severity::Note)}};
  if (const std::size_t unchecked = count_unchecked(report); unchecked > 0) {
    json["summary"]["unchecked_commands"] = unchecked;
  }
  return json;
}

std::string report_with(const Report& report, const char* key, Json value) {
  Json json = report_as_json(report);
  json[key] = std::move(value);
  return json_document(json);
}

Json gpu_name(const Gpu& gpu) { return gpu.topology ? Json(gpu.name) : Json(); }

// From dimension names to sizes, which are null where they are not known.
Json shape_as_json(const Shape& shape) {
  Json json = Json::object();
  for (const Dimension dimension : dimensions_of(shape)) {
    json[std::string(name_of(dimension))] = shape.sized ? Json(shape[dimension]) : Json();
  }
  return json;
}

Json slots_as_json(const std::vector<SlotUse>& slots) {
  Json json = Json::object();
  for (const SlotUse& use : slots) {
    json[std::string(use.block)] = {{"used", use.used},
                                    {"limit", use.limit > 0 ? Json(use.limit) : Json()}};
  }
  return json;
}

}  // namespace countercheck
