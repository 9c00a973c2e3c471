#pragma once

#include <string>
#include <string_view>

namespace countercheck {

/// A "file:" URI for an absolute path, and a relative reference for any other.
std::string uri_of(std::string_view path);

/// The path of a "file:" URI; any other is returned as it is.
std::string path_of(std::string_view uri);

}  // namespace countercheck
