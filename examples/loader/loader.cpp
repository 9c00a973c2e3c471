// A profiler's loader, which checks a definition file before it uses it: `loader FILE [GPU]`.
#include <unistd.h>

#include <countercheck/countercheck.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

// Gives the text to load. On a mistake, it prints the findings and ends the process.
std::string checked_definitions(const std::string& yaml, const std::string& path,
                                const std::string& gpu) {
  try {
    const countercheck::Context context(countercheck::Options().gpu(gpu).detect_rocm(environ));
    const countercheck::Report report = context.check_definitions(yaml, path);
    if (!report.empty()) std::cerr << report.render();
    if (const auto accepted = report.accepted_text()) return std::string(*accepted);
    ::_exit(1);  // exit() would finalise an SDK that is still starting up.
  } catch (const countercheck::Exception& failure) {  // As when there is no GPU.
    std::cerr << "the definitions go on unchecked: " << failure.what() << '\n';
    return yaml;
  }
}

int main(int count, char** arguments) {
  std::ifstream file(count > 1 ? arguments[1] : "");
  if (!file) {
    std::cerr << "usage: loader FILE [GPU]\n";
    return 2;
  }
  std::ostringstream yaml;
  yaml << file.rdbuf();
  const std::string text =
      checked_definitions(yaml.str(), arguments[1], count > 2 ? arguments[2] : "local");
  std::cout << "loading " << text.size() << " bytes of definitions\n";
  return 0;
}
