#include "catalog/data_fields.hpp"
#include "catalog/table.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

// A meaning is "BLOCK event" or "= formula".
constexpr TableRow row(Text name, Text releases, Text architectures, Text meaning) {
  const auto space = meaning.find(' ');
  const Text rest = meaning.substr(space + 1);
  if (meaning[0] == '=') return {{{}, 0, rest}, name, releases, architectures, {}};
  return {{meaning.substr(0, space), number_field(rest), {}}, name, releases, architectures, {}};
}

constexpr TableRow rows[] = {
#include "counters.inc"
};

}  // namespace

BuiltInRows built_in_rows() { return {std::begin(rows), std::end(rows)}; }

}  // namespace countercheck
