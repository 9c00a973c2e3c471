// Prints the CPU seconds that yaml-cpp takes to load a file: the unit of the budgets.
#include <yaml-cpp/yaml.h>

#include <cstdio>
#include <ctime>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    const std::clock_t start = std::clock();
    const YAML::Node table = YAML::LoadFile(argv[1]);
    std::printf("%g\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    return table.IsMap() ? 0 : 1;
  } catch (const std::exception&) {
    return 1;
  }
}
