#pragma once

#include <string>

#include "base/byte_source.hpp"

namespace countercheck {

/// The bytes of a file of results, unpacked if its name ends in ".gz". Throws Error.
ByteSource unpacked_bytes(const std::string& path);

}  // namespace countercheck
