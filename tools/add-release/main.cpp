// Adds a ROCm release's counter table to data/, or replaces the one of that name.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "catalog/architecture.hpp"
#include "catalog/installation.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

struct ByVersion {
  bool operator()(const std::string& a, const std::string& b) const {
    return version_number(a).value_or(UINT32_MAX) < version_number(b).value_or(UINT32_MAX);
  }
};
using Releases = std::set<std::string, ByVersion>;

/// (name, meaning) -> architecture -> the releases that have it.
using Facts = std::map<std::pair<std::string, std::string>, std::map<std::string, Releases>>;

/// A file of data/: its comments and header line, and its rows.
struct DataFile {
  std::string head;
  std::vector<std::vector<std::string>> rows;
};

DataFile read_data(const std::string& path) {
  DataFile file;
  const std::string text = read_file(path);
  bool in_head = true;
  for (const auto line : split(text, "\n")) {
    if (in_head) {
      file.head.append(line).push_back('\n');
      in_head = starts_with(line, "#");
    } else {
      const auto fields = split(line, "\t");
      file.rows.emplace_back(fields.begin(), fields.end());
    }
  }
  return file;
}

void write_data(const std::string& path, const DataFile& file) {
  std::string text = file.head;
  for (const auto& row : file.rows) text += join(row, "\t") + "\n";
  write_file(path, text);
}

DocumentPtr read_table(const std::string& path) {
  const std::string file = installation_at(path).table;
  DocumentPtr document = read_document(file, read_file(file));
  if (document->counters.empty() || has_errors(document->diagnostics)) {
    throw Error(fmt::format("{} is no sound counter table: see 'countercheck --standalone' on it",
                            quote(file)));
  }
  return document;
}

// The fields are compiled in as string literals, so they may hold only harmless characters.
std::string plain_field(std::string_view text) {
  for (const char c : text) {
    if (!is_name_character(c) && !contains(" +-*/()[],=:.", {&c, 1})) {
      throw Error(fmt::format("{} has a character that data/ cannot hold", quote(text)));
    }
  }
  return std::string(text);
}

Facts facts_without(const DataFile& counters, const std::string& release) {
  Facts facts;
  for (const auto& row : counters.rows) {
    for (const auto architecture : split(row.at(2))) {
      for (const auto other : split(row.at(1))) {
        if (other != release) facts[{row[0], row.at(3)}][std::string(architecture)].emplace(other);
      }
    }
  }
  return facts;
}

std::size_t add_facts(Facts& facts, const Table& table, const std::string& release) {
  std::size_t added = 0;
  for (const std::string& architecture : table.architectures()) {
    for (const TableRow* row : table.rows_for(architecture)) {
      const std::string meaning = row->block.empty() ? fmt::format("= {}", trim(row->expression))
                                                     : fmt::format("{} {}", row->block, row->event);
      facts[{plain_field(row->name), plain_field(meaning)}][plain_field(architecture)].insert(
          release);
      ++added;
    }
  }
  return added;
}

// One row for all the architectures that have a meaning in the same releases.
std::vector<std::vector<std::string>> to_rows(const Facts& facts) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [counter, architectures] : facts) {
    std::map<std::string, std::vector<std::string>> groups;
    for (const auto& [name, releases] : architectures) {
      groups[fmt::to_string(fmt::join(releases, " "))].push_back(name);
    }
    for (auto& [releases, names] : groups) {
      sort_architectures(names);
      rows.push_back({counter.first, releases, join(names, " "), counter.second});
    }
  }
  return rows;
}

// The release starts with the rules of the one before it, and later rows inherit its table.
void add_rules(DataFile& rules, const std::string& release) {
  const auto number = version_number(release);
  auto next = std::find_if(rules.rows.begin(), rules.rows.end(),
                           [&](const auto& row) { return version_number(row.at(0)) > number; });
  auto row = next - 1;
  if (version_number(row->at(0)) != number) {
    row = rules.rows.insert(next, std::vector<std::string>(*row));
    row->at(0) = release;
  }
  const std::string replaced = row->at(1);
  if (replaced == "latest") {
    throw Error(fmt::format("ROCm {} uses the table 'latest': add it under that name", release));
  }
  for (; row != rules.rows.end() && row->at(1) == replaced; ++row) row->at(1) = release;
}

void add_release(const std::string& release, const std::string& path, const std::string& data) {
  require_release(release);
  if (release != "latest" && split(release, ".-").size() != 2) {
    throw Error("name the release by its major and minor version, such as 7.2");
  }
  DataFile counters = read_data(data + "/counters.tsv");
  DataFile rules = read_data(data + "/releases.tsv");
  Facts facts = facts_without(counters, release);
  const std::size_t added = add_facts(facts, Table(read_table(path)), release);
  counters.rows = to_rows(facts);
  if (release != "latest") add_rules(rules, release);
  write_data(data + "/counters.tsv", counters);
  write_data(data + "/releases.tsv", rules);
  fmt::print("{}: {} definitions by name and architecture; counters.tsv has {} rows\n", release,
             added, counters.rows.size());
}

}  // namespace
}  // namespace countercheck

int main(int argc, char** argv) {
  try {
    if (argc != 4) {
      throw countercheck::Error("usage: add-release RELEASE ROCM_ROOT_OR_TABLE DATA_FOLDER");
    }
    countercheck::add_release(argv[1], argv[2], argv[3]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "add-release: %s\n", error.what());
    return 2;
  }
}
