#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace countercheck {

/// Fills the buffer with a file's next bytes, and returns their number: 0 at the end. Throws Error.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

/// The file's bytes as they are. Throws Error.
ByteSource plain_bytes(const std::string& path);

}  // namespace countercheck
