#include "base/uri.hpp"

#include <algorithm>
#include <charconv>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

std::string uri_of(std::string_view path) {
  std::string uri = starts_with(path, "/") ? "file://" : "";
  for (const char c : starts_with(path, "./") ? path.substr(2) : path) {
    const bool plain = is_name_character(c) || contains("/.-~", {&c, 1});
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string path_of(std::string_view uri) {
  if (!starts_with(uri, "file:")) return std::string(uri);
  uri.remove_prefix(starts_with(uri, "file://") ? std::min(uri.find('/', 7), uri.size()) : 5);
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned code = 0;
    const bool escaped =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 2] + 1, code, 16).ptr == &uri[at + 2] + 1;
    path += escaped ? static_cast<char>(code) : uri[at];
    at += escaped ? 2 : 0;
  }
  return path;
}

}  // namespace countercheck
