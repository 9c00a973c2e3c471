#include "report/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace countercheck {

void JsonWriter::new_line() {
  out_ += '\n';
  out_.append(2 * levels_.size(), ' ');
}

JsonWriter& JsonWriter::raw(std::string_view value) {
  if (!std::exchange(after_key_, false) && !levels_.empty()) {
    Level& level = levels_.back();
    const bool first = std::exchange(level.empty, false);
    if (!first) out_ += level.layout == Layout::Inline ? ", " : ",";
    if (level.layout == Layout::Lines) new_line();
  }
  out_ += value;
  return *this;
}

JsonWriter& JsonWriter::begin(char opener, char closer, Layout layout) {
  raw({&opener, 1});
  const bool inherited = !levels_.empty() && levels_.back().layout == Layout::Inline;
  levels_.push_back({closer, inherited ? Layout::Inline : layout, true});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::Lines && !level.empty) new_line();
  out_ += level.closer;
  if (levels_.empty()) out_ += '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

// In ASCII, so that no character of a user's text can act on a terminal.
JsonWriter& JsonWriter::text(std::string_view value) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(value.begin(), value.end(), is_plain)) {
    raw("\"").out_.append(value).push_back('"');
    return *this;
  }
  return raw(nlohmann::json(value).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

JsonWriter& JsonWriter::number(double value) {
  return std::isfinite(value) ? raw(fmt::format("{}", value)) : null();
}

std::string JsonWriter::take() { return std::exchange(out_, {}); }

}  // namespace countercheck
