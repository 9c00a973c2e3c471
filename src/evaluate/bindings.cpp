#include "evaluate/bindings.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck {

Bindings bindings_for(Workspace& workspace) {
  const auto shape = [&workspace](EventUse event) {
    const Value& value = workspace.shapes.value_of(*event.counter);
    if (value.known) return value.shape;
    throw Error(fmt::format("the dimensions of {} are not known on {}", quote(event.counter->name),
                            brief(workspace.scope.architecture())));
  };
  const auto constant = [&workspace](std::string_view name) {
    if (const auto value = constant_value(workspace.gpu, name)) return static_cast<double>(*value);
    throw Error(
        fmt::format("the value of {} is not known for {}", name, brief(workspace.gpu.name)));
  };
  return {shape, constant};
}

std::optional<double> fixed_value(Workspace& workspace, const Symbol& symbol) {
  if (!events_of(symbol).empty()) return std::nullopt;
  try {
    Program program = compile(symbol, bindings_for(workspace));
    return *run(program, nullptr, program.memory.data());
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace countercheck
