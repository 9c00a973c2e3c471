#include "collect/run_tag.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace countercheck {

std::string text_of(const RunTag& tag) {
  return fmt::format("{}_{:013}_{}", tag.is_part ? "part" : "run", tag.started, tag.plan);
}

std::optional<RunTag> find_run_tag(std::string_view file_name) {
  constexpr std::size_t time_digits = 13;
  constexpr std::size_t hash_digits = 8;
  const auto words = split(file_name, "_");
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    const auto started = parse_decimal(words[i + 1]);
    if (is_one_of(words[i], {"run", "part"}) && started && words[i + 1].size() == time_digits &&
        words[i + 2].size() == hash_digits) {
      return RunTag{*started, std::string(words[i + 2]), words[i] == "part"};
    }
  }
  return std::nullopt;
}

}  // namespace countercheck
