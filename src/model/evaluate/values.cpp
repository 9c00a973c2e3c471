#include "model/evaluate/values.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/format.hpp"
#include "model/analysis/derivation.hpp"
#include "model/evaluate/program.hpp"

namespace countercheck {

namespace {

const Array& array_for(const ValuesFile& file, EventUse event) {
  const std::string name(event.counter->name);
  auto found = file.inputs.find(fmt::format("accumulate({},{})", name, name_of(event.mode)));
  // An accumulated counter counts something else than the plain one.
  if (found == file.inputs.end() && event == use_of(*event.counter)) found = file.inputs.find(name);
  if (found == file.inputs.end()) {
    throw Error(fmt::format("the values file has no input {}", describe(event)));
  }
  return found->second;
}

}  // namespace

Target target_for_values(Target stated) {
  if (stated.architectures.size() > 1) throw Error("name one architecture for the values");
  if (stated.architectures.empty()) stated.architectures = {""};
  if (stated.gpus.empty()) {
    stated.gpus = {gpu_without_constants(stated.architectures.front())};
    stated.gpus.front().name = "this input";
  }
  return stated;
}

Inputs inputs_of(const ValuesFile& file) {
  Inputs inputs;
  for (const auto& [key, array] : file.inputs) {
    const auto parts = split(key, "(,)");
    const bool is_accumulated = parts.size() == 3 && parts[0] == "accumulate";
    inputs[is_accumulated ? std::string(parts[1]) : key] = array.shape;
  }
  return inputs;
}

Array evaluate_values(ArchitectureContext& context, const Symbol& symbol, const ValuesFile& file) {
  const auto shape = [&](EventUse event) { return array_for(file, event).shape; };
  const auto constant = [&](const Symbol& wanted) {
    const std::string_view name = wanted.name;
    if (const auto found = file.constants.find(name); found != file.constants.end()) {
      return found->second;
    }
    if (const auto value = constant_value(context.gpu, wanted)) {
      return static_cast<double>(*value);
    }
    throw Error(fmt::format("{} has no value: add it to 'constants', or pass --gpu", name));
  };
  Program program = compile(symbol, {context.events, shape, constant});
  std::vector<const double*> inputs;
  std::vector<const Array*> arrays;
  for (const ProgramInput& input : program.inputs) {
    const Array& array = array_for(file, input.event);

    arrays.push_back(&array);
    inputs.push_back(array.values.data());
  }
  const double* values = run(program, inputs.data(), program.memory.data());

  if (!std::all_of(values, values + program.result.count,
                   [](double v) { return std::isfinite(v); })) {
    throw Error("the result is too large for a floating-point number");
  }
  Array result{program.shape, {}, {values, values + program.result.count}};
  const auto add_axis = [&](Dimension axis) {
    if (result.shape[axis] > 0 && std::count(result.axes.begin(), result.axes.end(), axis) == 0) {
      result.axes.push_back(axis);
    }
  };
  std::stable_sort(arrays.begin(), arrays.end(),
                   [](const Array* a, const Array* b) { return a->axes.size() > b->axes.size(); });
  for (const Array* array : arrays) std::for_each(array->axes.begin(), array->axes.end(), add_axis);
  std::for_each(all_dimensions.begin(), all_dimensions.end(), add_axis);
  result.values = transposed(result.values, result.shape, dimensions_of(result.shape), result.axes);
  return result;
}

}  // namespace countercheck
