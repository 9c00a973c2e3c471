#include "check/catalog_use.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/errata.hpp"

namespace countercheck {

namespace {

bool has_alike_blocks(const CatalogUse& use, const Hardware& a, const Hardware& b) {
  return a.sizes_in_doubt == b.sizes_in_doubt && a.blocks.empty() == b.blocks.empty() &&
         std::all_of(use.blocks.begin(), use.blocks.end(), [&](std::string_view name) {
           return find_block(a, name) == find_block(b, name);
         });
}

bool has_alike_rows(const CatalogUse& use, std::string_view architecture, const Release& a,
                    const Release& b) {
  const std::vector<const Erratum*> errata = errata_on(architecture);
  return std::all_of(use.rows.begin(), use.rows.end(), [&](const TableRow* row) {
    const auto is_alike = [&](const Erratum* erratum) {
      return covers(erratum->releases, a.version) == covers(erratum->releases, b.version) ||
             concerns(*erratum, row->name, *row, a) == concerns(*erratum, row->name, *row, b);
    };
    return !has_word(row->architectures, architecture) ||
           (covers(row->tables, a.table) == covers(row->tables, b.table) &&
            std::all_of(errata.begin(), errata.end(), is_alike));
  });
}

}  // namespace

CatalogUse catalog_use_of(const std::vector<const Document*>& documents) {
  CatalogUse use;
  std::vector<std::string_view> pending;
  for (const Document* document : documents) {
    for (const Counter& counter : document->counters) {
      pending.push_back(counter.name.value);
      for (const Definition& definition : counter.definitions) {
        pending.push_back(definition.expression.value);
        use.blocks.insert(definition.block.value);
        for (const Field& name : definition.architectures) use.architectures.insert(name.value);
      }
    }
  }
  std::unordered_set<std::string_view> seen;
  while (!pending.empty()) {
    const std::string_view text = pending.back();
    pending.pop_back();
    if (!seen.insert(text).second) continue;
    const auto words = split(text, " \t\r\n+-*/(),[]=:");
    if (words.size() != 1 || words.front() != text) {
      pending.insert(pending.end(), words.begin(), words.end());
      continue;
    }
    use.has_select |= text == "select";
    for (const TableRow& row : built_in_rows_named(text)) {
      use.rows.push_back(&row);
      use.blocks.insert(row.block);
      pending.push_back(row.expression);
    }
  }
  return use;
}

bool is_alike_in(const CatalogUse& use, const Release& a, const Release& b) {
  if (use.has_select && has(a, Behaviour::OneIndex) != has(b, Behaviour::OneIndex)) return false;
  return std::all_of(use.architectures.begin(), use.architectures.end(),
                     [&](std::string_view name) {
                       return has_alike_blocks(use, hardware_of(name, a), hardware_of(name, b)) &&
                              has_alike_rows(use, name, a, b);
                     });
}

}  // namespace countercheck
