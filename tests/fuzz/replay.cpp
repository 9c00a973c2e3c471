// Runs a fuzz target on each file of a folder, without libFuzzer.
#include <cstdint>

#include "base/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto paths = countercheck::folder_entries(argv[1]);
  for (const std::string& path : paths) {
    const std::string input = countercheck::read_file(path);
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  }
  return paths.empty() ? 1 : 0;
}
