#include <memory>

#include "commands.hpp"
#include "lsp/server.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct LspOptions {
  bool stdio = false;
  std::string client_process;
  SettingsOptions settings;
};

int run_lsp(const LspOptions& options) {
  return serve(::fileno(stdin), print_piece, preferences_of(options.settings));
}

}  // namespace

Action declare_lsp(Flags& flags) {
  const auto options = std::make_shared<LspOptions>();
  flags.flag("--stdio", options->stdio,
             "Accepted for clients that pass it; there is no other way to connect");
  flags.text("--clientProcessId", options->client_process, "ID",
             "Accepted for clients that pass it; the server ends with its input");
  declare_settings(flags, options->settings);

  return [options] { return run_lsp(*options); };
}

}  // namespace countercheck::cli
