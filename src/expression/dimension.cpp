#include "expression/dimension.hpp"

#include "support/suggest.hpp"
#include "support/text.hpp"

namespace countercheck {

std::optional<Dimension> find_dimension(std::string_view name) {
  for (std::size_t i = 0; i < dimension_names.size(); ++i) {
    if (dimension_names[i] == name) return static_cast<Dimension>(i);
  }
  return std::nullopt;
}

std::optional<Dimension> suggest_dimension(std::string_view name) {
  const std::string word = lower_case(name);
  const std::string stem = starts_with(word, "dim") ? word.substr(word.find('_') + 1) : word;
  if (stem == "xcd") return Dimension::Xcc;
  if (has_word("se engine", stem)) return Dimension::ShaderEngine;
  if (has_word("sa array", stem)) return Dimension::ShaderArray;
  if (has_word("inst channel", stem)) return Dimension::Instance;
  std::vector<std::string_view> stems;
  stems.reserve(dimension_names.size());
  for (const auto known : dimension_names) stems.push_back(known.substr(dimension_prefix.size()));
  return find_dimension(std::string(dimension_prefix) + std::string(nearest(stem, stems)));
}

}  // namespace countercheck
