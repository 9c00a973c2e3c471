// What the profiler does twice before it checks anything: load its table.
#include <yaml-cpp/yaml.h>

int main(int argc, char** argv) {
  try {
    return argc == 2 && YAML::LoadFile(argv[1]).IsMap() ? 0 : 1;
  } catch (const std::exception&) {
    return 1;
  }
}
