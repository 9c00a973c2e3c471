#include "results/read/gzip.hpp"

#include <cerrno>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "results/read/system_library.hpp"

namespace countercheck {

namespace {

template <typename Function>
Function* zlib_function(const char* name) {
  return system_function<Function>("libz.so.1", name, "reading a .gz file");
}

}  // namespace

ByteSource unpacked_bytes(const std::string& path) {
  if (!ends_with(path, ".gz")) return plain_bytes(path);
  void* opened = zlib_function<void*(const char*, const char*)>("gzopen")(path.c_str(), "rbe");
  if (opened == nullptr) fail_on_file("read", path, errno);
  const std::shared_ptr<void> file(opened, zlib_function<int(void*)>("gzclose"));
  auto* const read = zlib_function<int(void*, void*, unsigned)>("gzread");
  auto* const last_error = zlib_function<const char*(void*, int*)>("gzerror");
  return [=](char* buffer, std::size_t size) {
    const int got = read(file.get(), buffer, static_cast<unsigned>(size));
    int code = 0;
    last_error(file.get(), &code);
    if (code != 0) {
      throw Error(
          fmt::format("cannot unpack '{}': it is damaged, or was cut off", printable(path)));
    }
    return static_cast<std::size_t>(got);
  };
}

}  // namespace countercheck
