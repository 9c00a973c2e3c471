#include "driver/target_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {

Target make_target(const TargetOptions& options) {
  Target target;
  target.standalone = options.standalone;
  if (!options.rocm.empty()) {
    target.release = require_release(options.rocm);
    target.release_named = true;
    target.table = Table(target.release);
  }
  for (const std::string& list : options.architectures) {
    const auto names = split(list, ", ");
    if (names.empty()) throw Error("the architecture is empty: name one, such as gfx942");
    for (const auto name : names) target.architectures.push_back(normal_architecture(name));
  }
  sort_architectures(target.architectures);
  return target;
}

void require_known_architectures(const Target& target,
                                 const std::vector<std::string_view>& inputs) {
  for (const std::string& name : target.architectures) {
    if (target.table.has_architecture(name)) continue;
    const auto known = existing_architectures(target);
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    const auto mentions = [&](std::string_view text) { return contains(text, name); };
    const auto lists = [&](const DocumentPtr& extra) { return mentions(extra->source.text); };
    if (looks_like_architecture(name) &&
        (std::any_of(inputs.begin(), inputs.end(), mentions) ||
         std::any_of(target.extras.begin(), target.extras.end(), lists))) {
      continue;
    }
    const auto meant = meant_architectures(name, known);
    throw Error(fmt::format(
        "unknown architecture {}: {}{}", quote(name),
        meant.empty() ? "the known ones are " + join(known) : did_you_mean(join(meant, ",")),
        looks_like_architecture(name) ? "\n" + std::string(advice_on_newer_tables) : ""));
  }
}

}  // namespace countercheck
