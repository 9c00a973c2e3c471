// nlohmann_json is slow to compile, so only source files and headers of their own include this.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace countercheck {

/// Keeps its keys in the order in which they were set.
using Json = nlohmann::ordered_json;

/// In ASCII, so that no character of a user's text can act on a terminal. Bytes that are not UTF-8
/// become U+FFFD.
std::string json_line(const Json& json);

/// The same, indented and with a line end.
std::string json_document(const Json& json);

/// A whole number without ".0", for readers with typed numbers. Null unless finite.
Json json_number(double value);

/// For a key that the object is known to lack. Searching for it would take time for each key.
inline void append_new_key(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

/// Null if empty.
Json json_text_or_null(std::string_view text);

}  // namespace countercheck
