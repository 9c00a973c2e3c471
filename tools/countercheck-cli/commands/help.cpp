#include <memory>

#include "base/diagnostics/rule.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "commands.hpp"

namespace countercheck::cli {

namespace {

struct HelpOptions {
  std::vector<std::string> topics;
};

int run_help(const HelpOptions& options) {
  if (options.topics.empty()) return run_command_line({"--help"});
  if (options.topics.size() > 1) throw Error("name one command or rule");
  const std::string& topic = options.topics.front();
  if (is_command(topic)) return run_command_line({topic, "--help"});
  if (!nearest_rule(topic).empty()) return run_command_line({"rule", "--", topic});
  throw Error(quote(topic) +
              " is no command or rule\nsee 'countercheck help' and 'countercheck list --rules'");
}

}  // namespace

Action declare_help(Flags& flags) {
  const auto options = std::make_shared<HelpOptions>();
  flags.arguments("TOPIC", options->topics, "A command, or a rule's id");
  return [options] { return run_help(*options); };
}

}  // namespace countercheck::cli
