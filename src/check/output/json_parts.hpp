// What the JSON outputs share.
#pragma once

#include <string>

#include "base/diagnostics/diagnostic.hpp"
#include "base/json.hpp"
#include "base/sink.hpp"
#include "check/finish.hpp"
#include "check/report.hpp"

namespace countercheck {

/// The object that every command prints, with its version, target, diagnostics and summary. The
/// caller adds its own keys. schemas/report.schema.json describes it.
Json report_as_json(const Report& report);

/// Writes an object whose last key holds an array that may have millions of items, one on each
/// line.
class JsonArrayStream {
 public:
  JsonArrayStream(Json head, const char* key, const Sink& sink);
  void add(const Json& item);
  void finish();

 private:
  const Sink& sink_;
  std::string pending_;
  bool is_empty_ = true;
};

}  // namespace countercheck
