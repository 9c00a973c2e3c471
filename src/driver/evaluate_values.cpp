// eval --expression E --values FILE
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/derivation.hpp"
#include "commands.hpp"
#include "driver/check.hpp"
#include "driver/query.hpp"
#include "environment.hpp"
#include "evaluate/program.hpp"
#include "evaluate/values_file.hpp"
#include "output.hpp"
#include "report/json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace countercheck::cli {
namespace {

// Stands for the architecture where none is named, so that only the file's names exist.
constexpr const char* no_architecture = "";

// The target in which the file's inputs are hardware counters of their own shapes.
Target with_inputs(Target target, const ValuesFile& file, Inputs& inputs) {
  if (target.architectures.size() > 1) throw Error("name one architecture for the values");
  const bool has_gpu = !target.gpus.empty();
  if (target.architectures.empty()) target.architectures = {no_architecture};
  Gpu gpu = gpus_for(target, target.architectures.front()).front();
  if (!has_gpu) {
    gpu.properties.clear();  // An architecture does not fix the constants.
    gpu.name = "this input";
  }
  std::vector<std::string> names;
  for (const auto& [key, array] : file.inputs) {
    const auto parts = split(key, "(,)");
    names.emplace_back(parts.size() == 3 && parts[0] == "accumulate" ? parts[1] : key);
    inputs[names.back()] = array.shape;
  }

  target.gpus = {gpu};
  return target;
}

// The values exist already, so how they could be collected is no matter.
void adapt_findings(Report& report, const Target& target) {
  for (FileReport& file : report.files) {
    Diagnostics& found = file.diagnostics;
    found.erase(
        std::remove_if(found.begin(), found.end(),
                       [](const Diagnostic& one) { return one.rule == Rule::TooManyEvents; }),
        found.end());
    for (Diagnostic& one : found) {
      if (target.architectures.front() != no_architecture) break;
      one.architectures.clear();
      if (one.rule != Rule::UnknownCounter) continue;
      one.message =
          fmt::format("{} is not in the values file", quote(slice(file.source->text, one.span)));
      if (!one.fix) one.help = "add it to 'inputs', or pass --arch to use a table's formulas";
    }
  }
}

const Array& array_for(const ValuesFile& file, EventUse event) {
  const std::string name(event.counter->name);
  const std::string accumulated = fmt::format("accumulate({},{})", name, name_of(event.mode));
  for (const std::string& key : {accumulated, name}) {
    if (const auto found = file.inputs.find(key); found != file.inputs.end()) return found->second;
  }
  throw Error(fmt::format("the values file has no input {}", describe(event)));
}

// The result's axes come in the order in which the inputs have them.
Array evaluate(const ResolvedQuery& subject, const ValuesFile& file) {
  const auto shape = [&](EventUse event) { return array_for(file, event).shape; };
  const auto constant = [&](std::string_view name) {
    if (const auto found = file.constants.find(name); found != file.constants.end()) {
      return found->second;
    }
    if (const auto value = constant_value(subject.context->gpu, name)) {
      return static_cast<double>(*value);
    }
    throw Error(fmt::format("{} has no value: add it to 'constants', or pass --gpu", name));
  };
  Program program = compile(*subject.symbol, {subject.context->events, shape, constant});
  std::vector<const double*> inputs;
  std::vector<const Array*> arrays;
  for (const ProgramInput& input : program.inputs) {
    const Array& array = array_for(file, input.event);
    if (std::find(arrays.begin(), arrays.end(), &array) != arrays.end()) {
      throw Error(
          fmt::format("{} is used in two modes: give each its own input, such as "
                      "\"accumulate(NAME,HIGH_RES)\"",
                      quote(input.event.counter->name)));
    }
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

std::string render(const Array& result) {
  if (result.values.size() == 1) return fmt::format("{}\n", result.values.front());
  std::vector<std::vector<std::string>> rows(1 + result.values.size());
  std::size_t stride = product_of_sizes(result.shape);
  for (const Dimension axis : result.axes) {
    rows[0].emplace_back(short_name_of(axis));
    stride /= result.shape[axis];
    for (std::size_t i = 0; i < result.values.size(); ++i) {
      rows[i + 1].push_back(std::to_string(i / stride % result.shape[axis]));
    }
  }
  rows[0].emplace_back("VALUE");
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    rows[i + 1].push_back(fmt::format("{}", result.values[i]));
  }
  return aligned(rows);
}

}  // namespace

int run_eval_values(const Options& options, const std::string& formula) {
  if (!is_one_of(options.format, {"text", "json"})) {
    throw Error("with --values, the format is text or json");
  }
  const Settings settings = settings_of(options);
  const Target& stated = *settings.target;
  const ValuesFile file = read_values_file(options.values_file);
  Inputs inputs;
  const Target target = with_inputs(stated, file, inputs);
  Report report = start_report(stated);
  check_extras(settings, report);
  const ResolvedQuery subject =
      resolve_query(formula, target.architectures.front(), target, report, inputs);
  adapt_findings(report, target);

  std::optional<Array> result;
  try {
    if (count(report, Severity::Error) == 0) result = evaluate(subject, file);
  } catch (const Error& error) {
    add(add_argument(report, formula).diagnostics, Rule::NotComputable,
        make_span(0, formula.size()), error.what());
  }
  if (options.format == "text") {
    print_findings_apart(report, options);
    if (result) print(render(*result));
    return exit_status(report, options);
  }
  JsonWriter json = begin_json(report);
  if (result) {
    json.key("dims").begin_object(JsonWriter::Layout::Inline);
    for (const Dimension axis : result->axes) json.key(name_of(axis)).integer(result->shape[axis]);
    json.end().key("values").begin_array(JsonWriter::Layout::Inline);
    for (const double value : result->values) json.number(value);
    json.end();
  }
  print(json.end().take());
  return exit_status(report, options);
}

}  // namespace countercheck::cli
