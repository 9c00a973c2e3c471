#include "catalog/table.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "support/text.hpp"

namespace countercheck {
namespace {

// gfx9 and gfx942 are of generation 9; gfx10 and gfx1030 of generation 10.
std::size_t generation_digits(std::string_view name) { return starts_with(name, "gfx1") ? 2 : 1; }

std::vector<std::string> sorted(const std::unordered_set<std::string_view>& names) {
  std::vector<std::string> list(names.begin(), names.end());
  sort_architectures(list);
  return list;
}

}  // namespace

struct Table::Storage {
  DocumentPtr document;
  std::shared_ptr<const Storage> base;
  std::deque<std::string> texts;
  std::vector<TableRow> rows;
};

Table::Table(const Release& release)
    : begin_(built_in_rows().first),
      end_(built_in_rows().last),
      release_(release.rules->table),
      next_release_(release.next_table) {}

Table::Table(DocumentPtr document) {
  auto storage = std::make_shared<Storage>();
  for (const Counter& counter : document->counters) {
    for (const Definition& definition : counter.definitions) {
      if (definition.broken || !counter.name) continue;
      std::string& list = storage->texts.emplace_back();
      for (const Field& architecture : definition.architectures) {
        if (contains(architecture.value, " ")) continue;  // No GPU has such a name.
        list.append(list.empty() ? "" : " ").append(architecture.value);
      }
      storage->rows.push_back({counter.name.value,
                               {},
                               list,
                               definition.block.value,
                               definition.event_number,
                               definition.expression.value,
                               definition.description.value});
    }
  }
  storage->document = std::move(document);
  adopt(std::move(storage));
}

void Table::adopt(std::shared_ptr<Storage> storage) {
  // Stable, because the first of two definitions wins.
  std::stable_sort(storage->rows.begin(), storage->rows.end(),
                   [](const TableRow& a, const TableRow& b) { return a.name < b.name; });
  begin_ = storage->rows.data();
  end_ = begin_ + storage->rows.size();
  storage_ = std::move(storage);
}

Table Table::with_inputs(const std::vector<std::string>& names,
                         std::string_view architecture) const {
  auto storage = std::make_shared<Storage>();
  storage->base = storage_;
  const std::string_view list = storage->texts.emplace_back(architecture);
  // An input that no table names is put in SQ, the one block that allows every operation.
  std::uint64_t unused_event = std::uint64_t{1} << 31U;
  for (const std::string& name : names) {
    const TableRow* known = find(name, architecture);
    const bool hardware = known != nullptr && known->expression.empty();
    storage->rows.push_back({storage->texts.emplace_back(name),
                             {},
                             list,
                             hardware ? known->block : "SQ",
                             hardware ? known->event : unused_event++,
                             {},
                             {}});
  }
  for (const TableRow* row : rows_for(architecture)) storage->rows.push_back(*row);
  // CU_NUM and its like use only agent constants, and mean the same on every GPU.
  for (const TableRow* row :
       has_architecture(architecture) ? std::vector<const TableRow*>() : rows_for("gfx942")) {
    if (row->expression.empty() || lower_case(row->expression) != row->expression) continue;
    storage->rows.emplace_back(*row).architectures = list;
  }
  Table table;
  table.adopt(std::move(storage));
  return table;
}

bool Table::holds(const TableRow& row) const {
  return release_.empty() || has_word(row.releases, release_) ||
         has_word(row.releases, next_release_);
}

bool Table::is_provisional(const TableRow& row) const {
  return !release_.empty() && !has_word(row.releases, release_);
}

const TableRow* Table::first_named(std::string_view name) const {
  return std::lower_bound(begin_, end_, name,
                          [](const TableRow& row, std::string_view key) { return row.name < key; });
}

const TableRow* Table::find(std::string_view name, std::string_view architecture) const {
  const TableRow* provisional = nullptr;
  for (const TableRow* row = first_named(name); row != end_ && row->name == name; ++row) {
    if (!holds(*row) || !has_word(row->architectures, architecture)) continue;
    if (!is_provisional(*row)) return row;
    provisional = row;
  }
  return provisional;
}

std::vector<const TableRow*> Table::rows_for(std::string_view architecture) const {
  std::vector<const TableRow*> rows;
  for (const TableRow* row = begin_; row != end_; ++row) {
    if (!holds(*row) || !has_word(row->architectures, architecture)) continue;
    if (rows.empty() || rows.back()->name != row->name) {
      rows.push_back(row);
    } else if (is_provisional(*rows.back())) {
      rows.back() = row;
    }
  }
  return rows;
}

std::vector<std::string> Table::architectures_of(std::string_view name) const {
  std::unordered_set<std::string_view> names;
  for (const TableRow* row = first_named(name); row != end_ && row->name == name; ++row) {
    if (!holds(*row)) continue;
    for (const auto architecture : split(row->architectures)) names.insert(architecture);
  }
  return sorted(names);
}

std::vector<std::string> Table::architectures() const {
  std::unordered_set<std::string_view> lists;
  std::unordered_set<std::string_view> names;
  for (const TableRow* row = begin_; row != end_; ++row) {
    if (!holds(*row) || !lists.insert(row->architectures).second) continue;
    for (const auto architecture : split(row->architectures)) names.insert(architecture);
  }
  return sorted(names);
}

bool Table::has_name(std::string_view name) const {
  for (const TableRow* row = first_named(name); row != end_ && row->name == name; ++row) {
    if (holds(*row)) return true;
  }
  return false;
}

bool Table::has_architecture(std::string_view architecture) const {
  return std::any_of(begin_, end_, [&](const TableRow& row) {
    return has_word(row.architectures, architecture) && holds(row);
  });
}

const Document* Table::document() const { return storage_ ? storage_->document.get() : nullptr; }

void sort_architectures(std::vector<std::string>& names) {
  std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
    const auto digits_a = generation_digits(a);
    const auto digits_b = generation_digits(b);
    return digits_a != digits_b ? digits_a < digits_b : a < b;
  });
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace countercheck
