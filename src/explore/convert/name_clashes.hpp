#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/table.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

struct NameClashes {
  std::vector<std::string> left_out;
  std::map<std::string_view, std::string> renamed;
};

/// Makes one architecture's definitions fit for -E, which stops on a name that the table has. One
/// that equals the table's is removed. One that differs gets a new name in all formulas, so that
/// they keep their meaning.
NameClashes resolve_name_clashes(std::map<std::string_view, DefinitionDraft>& definitions,
                                 const Table& table, std::string_view architecture);

}  // namespace countercheck
