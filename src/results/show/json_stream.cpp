#include "results/show/json_stream.hpp"

#include <utility>

namespace countercheck {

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
