#include "explore/convert/name_clashes.hpp"

#include <utility>

#include "model/expression/expression.hpp"

namespace countercheck {
namespace {

std::string with_new_names(std::string_view formula,
                           const std::map<std::string_view, std::string>& renamed) {
  std::string text;
  std::uint32_t copied = 0;
  for (const Node& node : parse_expression(formula).nodes) {
    const auto found =
        refers_to_counter(node.kind) ? renamed.find(slice(formula, node.name)) : renamed.end();
    if (found == renamed.end()) continue;
    text.append(slice(formula, {copied, node.name.begin})).append(found->second);
    copied = node.name.end;
  }
  return text.append(formula.substr(copied));
}

}  // namespace

NameClashes resolve_name_clashes(std::map<std::string_view, DefinitionDraft>& definitions,
                                 const Table& table, std::string_view architecture) {
  NameClashes clashes;
  const auto is_as_built_in = [&](std::string_view name, const DefinitionDraft& own) {
    return same_body(*table.find(name, architecture),
                     {own.block, own.event, with_new_names(own.expression, clashes.renamed)});
  };
  std::vector<std::string_view> clashing;
  for (const auto& [name, definition] : definitions) {
    if (table.find(name, architecture) != nullptr) clashing.push_back(name);
  }
  // A formula that uses a renamed counter differs from the table's in turn.
  for (bool is_settled = false; !std::exchange(is_settled, true);) {
    for (const auto name : clashing) {
      if (clashes.renamed.count(name) > 0 || is_as_built_in(name, definitions[name])) continue;
      std::string fresh = std::string(name) + "_xml";
      while (definitions.count(fresh) > 0) fresh += '_';
      clashes.renamed[name] = fresh;
      is_settled = false;
    }
  }
  for (const auto name : clashing) {
    if (clashes.renamed.count(name) > 0) continue;
    definitions.erase(name);
    clashes.left_out.emplace_back(name);
  }
  for (auto& [name, definition] : definitions) {
    definition.expression = with_new_names(definition.expression, clashes.renamed);
  }
  return clashes;
}

}  // namespace countercheck
