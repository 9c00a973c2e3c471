#include "model/expression/dimension.hpp"

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace countercheck {

std::optional<Dimension> find_dimension(std::string_view name) {
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (dimension_names[i] == name) return static_cast<Dimension>(i);
  }
  return std::nullopt;
}

std::optional<Dimension> suggest_dimension(std::string_view name) {
  const std::string word = lower_case(name);
  const std::string stem = starts_with(word, "dim") ? word.substr(word.find('_') + 1) : word;
  if (stem == "xcd") return Dimension::Xcc;
  if (is_one_of(stem, {"se", "engine"})) return Dimension::ShaderEngine;
  if (is_one_of(stem, {"sa", "array"})) return Dimension::ShaderArray;
  if (is_one_of(stem, {"inst", "channel"})) return Dimension::Instance;
  std::vector<std::string_view> stems;
  stems.reserve(dimension_count);
  for (const auto known : dimension_names) stems.push_back(known.substr(dimension_prefix.size()));
  return find_dimension(std::string(dimension_prefix) + std::string(nearest(stem, stems)));
}

}  // namespace countercheck
