#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// Writes JSON in order, with no tree in memory and no heavy header in the files that use it.
class JsonWriter {
 public:
  enum class Layout : std::uint8_t { Lines, Inline };

  JsonWriter& begin_object(Layout layout = Layout::Lines) { return begin('{', '}', layout); }
  JsonWriter& begin_array(Layout layout = Layout::Lines) { return begin('[', ']', layout); }
  JsonWriter& end();
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& text(std::string_view value);
  JsonWriter& integer(std::uint64_t value) { return raw(std::to_string(value)); }
  JsonWriter& number(double value);  ///< null unless finite.
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }

  /// Text that is a JSON value already.
  JsonWriter& raw(std::string_view value);

  /// null if empty.
  JsonWriter& text_or_null(std::string_view value) { return value.empty() ? null() : text(value); }

  template <typename Strings>
  JsonWriter& texts(const Strings& values) {
    begin_array(Layout::Inline);
    for (const auto& value : values) text(value);
    return end();
  }

  /// The text since the last call; a finished document ends in a line end.
  std::string take();

 private:
  struct Level {
    char closer;
    Layout layout;
    bool empty;
  };
  JsonWriter& begin(char opener, char closer, Layout layout);
  void new_line();

  std::string out_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace countercheck
