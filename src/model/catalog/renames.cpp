#include "model/catalog/renames.hpp"

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"
#include "model/catalog/meanings.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

struct Rename {
  Text names;
  Text architectures;
  Text difference;
};

constexpr Rename renames_row(Text names, Text architectures, Text difference) {
  return {names, architectures, optional_field(difference)};
}

constexpr Rename renames[] = {
#include "renames.inc"
};

std::string with_capture(Text pattern, const Captures& captures) {
  std::string name(pattern);
  if (!captures.empty()) name.replace(name.find('*'), 1, captures.front());
  return name;
}

}  // namespace

std::pair<std::string_view, std::string_view> split_reduction(std::string_view name) {
  const auto end = name.rfind('_');
  if (end == Text::npos || !is_one_of(name.substr(end + 1), {"sum", "avr", "avg", "min", "max"})) {
    return {name, {}};
  }
  return {name.substr(0, end), name.substr(end + 1)};
}

std::optional<Replacement> find_replacement(std::string_view name, std::string_view architecture,
                                            const std::function<bool(std::string_view)>& exists) {
  const Text stem = split_reduction(name).first;
  for (const Rename& rename : renames) {
    std::string found;
    const auto gives_one = [&](const Captures& captures) {
      if (!fits_any(architecture, rename.architectures)) return false;
      for (const Text pattern : split(rename.names)) {
        const std::string other = with_capture(pattern, captures);
        found = other + std::string(name.substr(stem.size()));
        if (other == stem || !exists(found)) continue;
        // A pattern also fits names that are alike by chance, such as TCC_BUBBLE and GL2C_BUBBLE.
        if (captures.empty() || meaning_of_name(other, architecture).phrase ==
                                    meaning_of_name(stem, architecture).phrase) {
          return true;
        }
      }
      return false;
    };
    // By reference, or each row would allocate a copy of it.
    if (fits_any(stem, rename.names, std::cref(gives_one))) {
      return Replacement{found, rename.difference};
    }
  }
  return std::nullopt;
}

}  // namespace countercheck
