#include "model/catalog/data_fields.hpp"
#include "model/catalog/table.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

// "BLOCK event" or "= formula".
constexpr CounterBody body_field(Text meaning) {
  const auto space = meaning.find(' ');
  const Text rest = meaning.substr(space + 1);
  if (meaning[0] == '=') return {{}, 0, rest};
  return {meaning.substr(0, space), number_field(rest), {}};
}

constexpr TableRow counters_row(Text name, Text tables, Text architectures, Text meaning) {
  const bool is_in_doubt = tables.back() == '?';
  if (is_in_doubt) tables.remove_suffix(1);
  return {body_field(meaning), name, range_field(tables), is_in_doubt, architectures, {}};
}

constexpr TableRow counter_rows[] = {
#include "counters.inc"
};

}  // namespace

BuiltInRows built_in_rows() { return {std::begin(counter_rows), std::end(counter_rows)}; }

}  // namespace countercheck
