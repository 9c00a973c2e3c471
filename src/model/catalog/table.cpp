#include "model/catalog/table.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_set>

#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

std::vector<std::string> sorted(const std::unordered_set<std::string_view>& names) {
  std::vector<std::string> list(names.begin(), names.end());
  sort_architectures(list);
  return list;
}

}  // namespace

struct Table::Storage {
  TableFile file;
  std::string unparsed_text;
  mutable std::once_flag parsing;
  mutable Table parsed;

  DocumentPtr document;

  std::deque<std::string> texts;
  std::vector<TableRow> rows;
};

Table::Table(const Release& release)
    : begin_(built_in_rows().first),
      end_(built_in_rows().last),
      version_(release.table),
      next_version_(release.next_table) {}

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
      storage->rows.push_back({body_of(definition),
                               counter.name.value,
                               {0, latest_version},
                               false,
                               list,
                               definition.description.value});
    }
  }
  storage->file = {document->source.name, document->format};
  storage->document = std::move(document);

  // Stable, because the first of two definitions wins.
  std::stable_sort(storage->rows.begin(), storage->rows.end(),
                   [](const TableRow& a, const TableRow& b) { return a.name < b.name; });
  begin_ = storage->rows.data();
  end_ = begin_ + storage->rows.size();
  storage_ = std::move(storage);
}

Table::Table(const KnownFile& known, std::string path, std::string text)
    : Table(Release{{}, known.table, known.table, known.table}) {
  auto storage = std::make_shared<Storage>();
  storage->file = {std::move(path), known.format};
  storage->unparsed_text = std::move(text);
  storage_ = std::move(storage);
  has_doubts_ = false;
}

const TableFile* Table::file() const { return storage_ ? &storage_->file : nullptr; }

Table Table::described() const {
  if (!storage_ || storage_->document) return *this;
  std::call_once(storage_->parsing, [&] {
    storage_->parsed = Table(read_document(storage_->file.path, storage_->unparsed_text));
  });
  return storage_->parsed;
}

bool Table::holds(const TableRow& row) const {
  if (row.is_in_doubt && !has_doubts_) return false;
  return covers(row.tables, version_) || covers(row.tables, next_version_);
}

bool Table::is_provisional(const TableRow& row) const {
  return row.is_in_doubt || !covers(row.tables, version_);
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
    if (is_provisional(*row) || !has_word(row->architectures, architecture)) continue;
    if (rows.empty() || rows.back()->name != row->name) rows.push_back(row);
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

std::vector<ReleaseRange> releases_having(std::string_view name, std::string_view architecture) {
  std::vector<ReleaseRange> ranges;
  const BuiltInRows named = built_in_rows_named(name);
  if (!name.empty() && named.first == named.last) return ranges;
  bool had_it = false;
  for (const Version version : built_in_tables()) {
    const Table table(Release{{}, version, version, version});
    const TableRow* row = table.find(name, architecture);
    const bool has_it = name.empty() ? table.has_architecture(architecture)
                                     : row != nullptr && !table.is_provisional(*row);
    if (has_it && !had_it) ranges.push_back({first_release_with(version), version});
    if (has_it) ranges.back().last = version;
    had_it = has_it;
  }
  return ranges;
}

BuiltInRows built_in_rows_named(std::string_view name) {
  const BuiltInRows all = built_in_rows();
  const TableRow* first = std::partition_point(
      all.first, all.last, [&](const TableRow& row) { return row.name < name; });
  return {first,
          std::find_if(first, all.last, [&](const TableRow& row) { return row.name != name; })};
}

bool is_built_in_count(std::string_view name) {
  constexpr std::string_view sum = "_sum";
  if (ends_with(name, sum)) name.remove_suffix(sum.size());
  const BuiltInRows rows = built_in_rows_named(name);
  return rows.first != rows.last &&
         std::none_of(rows.first, rows.last, [](const TableRow& row) { return row.block.empty(); });
}

}  // namespace countercheck
