#include "results/show/values_output.hpp"

#include "base/format.hpp"
#include "base/text_table.hpp"
#include "check/output/json_parts.hpp"

namespace countercheck {

std::string render_text(const Array& array) {
  if (array.values.size() == 1) return fmt::format("{}\n", array.values.front());
  TableRows rows(1);
  for (const Dimension axis : array.axes) rows[0].emplace_back(short_name_of(axis));
  rows[0].emplace_back("VALUE");
  for (std::size_t record = 0; record < array.values.size(); ++record) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const Dimension axis : array.axes) {
      row.push_back(std::to_string(coordinate_of(array.shape, array.axes, record, axis)));
    }
    row.push_back(fmt::format("{}", array.values[record]));
  }
  return aligned(rows);
}

std::string render_json(const ValuesOutcome& outcome) {
  Json json = report_as_json(outcome.report);
  if (const auto& result = outcome.result) {
    json["dims"] = Json::object();
    for (const Dimension axis : result->axes) {
      json["dims"][std::string(name_of(axis))] = result->shape[axis];
    }
    json["values"] = array_of(result->values, json_number);
  }
  return json_document(json);
}

}  // namespace countercheck
