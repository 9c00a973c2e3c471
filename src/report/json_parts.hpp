// What the JSON outputs share.
#pragma once

#include <string>

#include "diagnostics/diagnostic.hpp"
#include "driver/finish.hpp"
#include "driver/report.hpp"
#include "support/json.hpp"
#include "support/sink.hpp"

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
