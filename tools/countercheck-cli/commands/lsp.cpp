#include "commands.hpp"
#include "environment.hpp"
#include "lsp/server.hpp"
#include "output.hpp"

namespace countercheck::cli {

int run_lsp(const Options& options) {
  return serve(
      stdin, [](std::string_view message) { print(message); },
      [&] { return settings_finder_of(options); });
}

}  // namespace countercheck::cli
