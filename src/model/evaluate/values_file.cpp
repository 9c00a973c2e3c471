#include "model/evaluate/values_file.hpp"

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/json_reader.hpp"
#include "base/suggest.hpp"
#include "model/catalog/constants.hpp"

namespace countercheck {
namespace {

double number_in(const Json& json, const std::string& owner) {
  if (!json.is_number()) {
    throw Error(fmt::format("{} has {} in place of a number", quote(owner), json.type_name()));
  }
  return json.get<double>();
}

const Json& object_at(const Json& json, const char* key) {
  static const Json none = Json::object();
  const auto found = json.find(key);
  if (found == json.end()) return none;
  if (!found->is_object()) throw Error(fmt::format("'{}' must be an object", key));
  return *found;
}

Array read_array(const std::string& name, const Json& json) {
  Array array;
  if (json.is_number()) return {scalar_shape(), {Dimension::Instance}, {json.get<double>()}};
  if (!json.is_object() || !json.contains("values") || !json["values"].is_array()) {
    throw Error(
        fmt::format("{} must be a number, or have 'dims' and a list of 'values'", quote(name)));
  }
  for (const Json& value : json["values"]) array.values.push_back(number_in(value, name));
  double expected = 1;
  for (const auto& [key, size] : object_at(json, "dims").items()) {
    const auto dimension = find_dimension(key);
    if (!dimension) {
      const auto suggestion = suggest_dimension(key);
      throw Error(fmt::format("{} has the unknown dimension {}{}", quote(name), quote(key),
                              suggestion ? ": " + did_you_mean(name_of(*suggestion)) : ""));
    }
    if (!size.is_number_unsigned() || size == 0) {
      throw Error(fmt::format("the size of {} in {} must be a positive integer", key, quote(name)));
    }
    expected *= size.get<double>();
    array.shape[*dimension] = size.get<std::uint32_t>();
    array.axes.push_back(*dimension);
  }
  if (expected != static_cast<double>(array.values.size())) {
    throw Error(fmt::format("{} has {}, but its 'dims' make {}", quote(name),
                            pluralize(array.values.size(), "value"), expected));
  }
  if (array.axes.empty()) return {scalar_shape(), {Dimension::Instance}, array.values};
  array.shape.records = product_of_sizes(array.shape);
  array.values = transposed(array.values, array.shape, array.axes, dimensions_of(array.shape));
  return array;
}

ValuesFile read_values(const Source& source) {
  Diagnostics faults;
  if (!is_readable_text(source, faults)) throw Error(faults.front().message);
  const Json json = read_json(source.text);
  if (!json.is_object() ||
      (!json.empty() && !json.contains("inputs") && !json.contains("constants"))) {
    throw Error("it must be an object with 'inputs' and 'constants'");
  }
  ValuesFile file;
  for (const auto& [name, value] : object_at(json, "constants").items()) {
    if (find_constant(name) != nullptr) {
      file.constants[name] = number_in(value, name);
    } else {
      file.inputs[name] = read_array(name, number_in(value, name));  // Such as CU_NUM.
    }
  }
  for (const auto& [name, value] : object_at(json, "inputs").items()) {
    Array array = read_array(name, value);
    if (find_constant(name) == nullptr) {
      file.inputs[without_spaces(name)] = std::move(array);
    } else if (array.values.size() == 1) {
      file.constants[name] = array.values.front();
    } else {
      throw Error(fmt::format("{} is an agent constant, so it has one value", quote(name)));
    }
  }
  return file;
}

}  // namespace

ValuesFile read_values_file(NamedText text) {
  const Source source = make_source(std::move(text.name), std::move(text.text));
  const auto in_file = [&](std::string_view problem) {
    return Error(
        fmt::format("cannot use '{}': {}", printable(source.name), truncated(problem, 300)));
  };
  try {
    return read_values(source);
  } catch (const Error& error) {
    throw in_file(error.what());
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    throw in_file(reason.substr(reason.find("] ") + 2));
  }
}

std::vector<double> transposed(const std::vector<double>& values, const Shape& shape,
                               const std::vector<Dimension>& from,
                               const std::vector<Dimension>& to) {
  // After a select of several indices, whole copies of the shape follow each other.
  const std::size_t copy_size = product_of_sizes(shape);
  std::vector<double> result(values.size());
  for (std::size_t record = 0; record < values.size(); ++record) {
    std::size_t place = record - record % copy_size;
    for (const Dimension axis : from) {
      place += std::size_t{coordinate_of(shape, from, record, axis)} * stride_of(shape, to, axis);
    }
    result[place] = values[record];
  }
  return result;
}

}  // namespace countercheck
