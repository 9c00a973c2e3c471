#include "model/evaluate/bindings.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "model/analysis/derivation.hpp"

namespace countercheck {

Bindings bindings_for(ArchitectureContext& context) {
  const auto shape = [&context](EventUse event) {
    const ShapeInfo& value = context.shapes.shape_of(*event.counter);
    if (value.known) return value.shape;
    throw Error(fmt::format("the dimensions of {} are not known on {}", quote(event.counter->name),
                            truncated(context.scope.architecture())));
  };
  const auto constant = [&context](const Symbol& wanted) {
    if (const auto value = constant_value(context.gpu, wanted)) return static_cast<double>(*value);
    throw Error(fmt::format("the value of {} is not known for {}", wanted.name,
                            truncated(context.gpu.name)));
  };
  return {context.events, shape, constant};
}

std::optional<double> fixed_value(ArchitectureContext& context, const Symbol& symbol) {
  if (!context.events.events_of(symbol).empty()) return std::nullopt;
  try {
    Program program = compile(symbol, bindings_for(context));
    return *run(program, nullptr, program.memory.data());
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace countercheck
