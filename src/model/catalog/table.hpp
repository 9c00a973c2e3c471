#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/known_files.hpp"
#include "model/catalog/release.hpp"
#include "model/definitions/body.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// One body of a counter.
struct TableRow : CounterBody {
  std::string_view name;
  ReleaseRange tables;             ///< The built-in tables that have it.
  bool is_in_doubt;                ///< The sources do not settle whether they do.
  std::string_view architectures;  ///< With spaces between them.
  std::string_view description;
};

struct TableFile {
  std::string path;
  DefinitionFormat format;
};

/// A counter table: a view of the compiled-in rows, or of a file's. Cheap to copy, safe to share.
class Table {
 public:
  Table() = default;  ///< Holds nothing.
  explicit Table(const Release& release);
  explicit Table(DocumentPtr document);
  /// For a file that is known to hold exactly a built-in table. It is parsed only for `described`.
  Table(const KnownFile& known, std::string path, std::string text);

  const TableRow* find(std::string_view name, std::string_view architecture) const;

  /// Whether the release may lack the row: it is in doubt, or only the next table has it.
  bool is_provisional(const TableRow& row) const;

  /// Sorted by name, and without the provisional ones.
  std::vector<const TableRow*> rows_for(std::string_view architecture) const;
  std::vector<std::string> architectures_of(std::string_view name) const;
  std::vector<std::string> architectures() const;
  bool has_name(std::string_view name) const;
  bool has_architecture(std::string_view architecture) const;

  /// The file that the table came from; null for a built-in one.
  const TableFile* file() const;

  /// The same with its file's descriptions and document, which may take a parse.
  Table described() const;
  /// Null unless it is a described table from a file.
  const Document* document() const;

 private:
  struct Storage;

  bool holds(const TableRow& row) const;
  const TableRow* first_named(std::string_view name) const;

  const TableRow* begin_ = nullptr;
  const TableRow* end_ = nullptr;
  Version version_ = 0;
  Version next_version_ = 0;
  bool has_doubts_ = true;  // A file settles them.
  std::shared_ptr<const Storage> storage_;
};

/// Every row of data/counters.tsv, sorted by name.
struct BuiltInRows {
  const TableRow* first;
  const TableRow* last;
  const TableRow* begin() const { return first; }
  const TableRow* end() const { return last; }
};
BuiltInRows built_in_rows();
BuiltInRows built_in_rows_named(std::string_view name);

/// Whether it is a hardware counter, or the sum of one, wherever the built-in tables have it.
bool is_built_in_count(std::string_view name);

/// The releases whose tables are sure to have a counter on an architecture, or with an empty name,
/// any counter. Oldest first.
std::vector<ReleaseRange> releases_having(std::string_view name, std::string_view architecture);

}  // namespace countercheck
