#include <memory>

#include "base/error.hpp"
#include "commands.hpp"
#include "environment.hpp"
#include "explore/listing_output.hpp"
#include "terminal.hpp"

namespace countercheck::cli {

namespace {

struct RuleOptions {
  std::vector<std::string> ids;
  std::string log_level;
  OutputOptions output;
};

int run_rule(const RuleOptions& options) {
  log_at(options.log_level);  // A wrong level is an error for every command.
  if (options.ids.size() != 1) {
    throw Error("name one rule; 'countercheck list --rules' names them all");
  }
  const RuleInfo& rule = info(require_rule(options.ids.front()));
  print(options.output.format == Format::Json ? render_rule_json(rule) : render_rule_page(rule));
  return success;
}

}  // namespace

Action declare_rule(Flags& flags) {
  const auto options = std::make_shared<RuleOptions>();
  flags.arguments("ID", options->ids, "A rule's id, such as unknown-counter");
  declare_output(flags, options->output);
  declare_log_level(flags, options->log_level);
  return [options] { return run_rule(*options); };
}

}  // namespace countercheck::cli
