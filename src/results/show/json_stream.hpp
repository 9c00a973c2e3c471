#pragma once

#include <string>

#include "base/json.hpp"
#include "base/sink.hpp"

namespace countercheck {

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
