// Most files use nothing that differs between two releases, and need not be judged on both.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "model/catalog/table.hpp"

namespace countercheck {

/// All of the built-in tables that some definitions can reach, on any release.
struct CatalogUse {
  std::set<std::string_view> architectures;
  std::set<std::string_view> blocks;
  std::vector<const TableRow*> rows;
  bool has_select = false;
};

/// For documents without metrics.
CatalogUse catalog_use_of(const std::vector<const Document*>& documents);

/// Whether all of it is the same in the two releases.
bool is_alike_in(const CatalogUse& use, const Release& a, const Release& b);

}  // namespace countercheck
