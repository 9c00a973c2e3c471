#pragma once

#include <algorithm>
#include <optional>
#include <string>

namespace countercheck {

inline constexpr std::size_t usual_kernels = 20;

/// How much of the results to show to a person.
struct View {
  std::size_t width = 100;             ///< Of the terminal.
  std::optional<std::size_t> kernels;  ///< How many of each run; nothing for all.
  bool has_all_columns = false;
  bool keeps_order = false;  ///< The columns were asked for, in their order.
  std::string sort_key;
};

inline std::size_t kernels_shown(const View& view, std::size_t count) {
  return std::min(view.kernels.value_or(count), count);
}

}  // namespace countercheck
