#include "base/byte_source.hpp"

#include <cerrno>
#include <memory>

#include "base/files.hpp"

namespace countercheck {

ByteSource plain_bytes(const std::string& path) {
  const std::shared_ptr<std::FILE> file = open_file(path);
  return [file, path](char* buffer, std::size_t size) {
    const std::size_t got = std::fread(buffer, 1, size, file.get());
    if (std::ferror(file.get()) != 0) fail_on_file("read", path, errno);
    return got;
  };
}

}  // namespace countercheck
