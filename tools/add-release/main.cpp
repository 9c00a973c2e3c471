// Adds a ROCm release's counter table to data/, or replaces the one of that name.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/installation.hpp"
#include "project/fix/writing.hpp"

namespace countercheck {
namespace {

/// For one meaning of one name on one architecture.
struct Presence {
  std::set<Version> certain;
  std::set<Version> in_doubt;
};

/// (name, meaning) -> architecture -> the tables that have it.
using Facts = std::map<std::pair<std::string, std::string>, std::map<std::string, Presence>>;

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

std::vector<Version> tables_of(const DataFile& releases) {
  std::set<Version> tables;
  for (const auto& row : releases.rows) tables.insert(version_field(row.at(1)));
  return {tables.begin(), tables.end()};
}

Facts facts_of(const DataFile& counters, const std::vector<Version>& tables) {
  Facts facts;
  for (const auto& row : counters.rows) {
    const std::string& field = row.at(1);
    const ReleaseRange range = range_field(field.substr(0, field.find('?')));
    for (const auto architecture : split(row.at(2))) {
      Presence& presence = facts[{row[0], row.at(3)}][std::string(architecture)];
      for (const Version table : tables) {
        if (!covers(range, table)) continue;
        (ends_with(field, "?") ? presence.in_doubt : presence.certain).insert(table);
      }
    }
  }
  return facts;
}

// A doubt stays where the table lacks the name, since it may be about a patch release.
void forget(Facts& facts, Version table) {
  for (auto& [counter, architectures] : facts) {
    for (auto& [name, presence] : architectures) presence.certain.erase(table);
  }
}

std::size_t add_facts(Facts& facts, const Table& table, Version version) {
  std::size_t added = 0;
  for (const std::string& architecture : table.architectures()) {
    for (const TableRow* row : table.rows_for(architecture)) {
      const std::string meaning = row->block.empty() ? fmt::format("= {}", trim(row->expression))
                                                     : fmt::format("{} {}", row->block, row->event);
      Presence& presence =
          facts[{plain_field(row->name), plain_field(meaning)}][plain_field(architecture)];
      presence.certain.insert(version);
      presence.in_doubt.erase(version);
      ++added;
    }
  }
  return added;
}

// Each run of neighbouring tables as a range of data/.
std::vector<std::string> ranges_of(const std::set<Version>& having,
                                   const std::vector<Version>& tables) {
  const auto has_it = [&](Version table) { return having.count(table) > 0; };
  std::vector<std::string> ranges;
  auto first = std::find_if(tables.begin(), tables.end(), has_it);
  while (first != tables.end()) {
    const auto end = std::find_if_not(first, tables.end(), has_it);
    std::string& range = ranges.emplace_back(version_name(*first));
    if (end - first > 1) range += end == tables.end() ? "-" : "-" + version_name(*(end - 1));
    first = std::find_if(end, tables.end(), has_it);
  }
  return ranges;
}

// One row for all the architectures that have a meaning in the same tables.
std::vector<std::vector<std::string>> to_rows(const Facts& facts,
                                              const std::vector<Version>& tables) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [counter, architectures] : facts) {
    std::map<std::string, std::vector<std::string>> groups;
    for (const auto& [name, presence] : architectures) {
      for (const std::string& range : ranges_of(presence.certain, tables)) {
        groups[range].push_back(name);
      }
      for (const std::string& range : ranges_of(presence.in_doubt, tables)) {
        groups[range + "?"].push_back(name);
      }
    }
    for (auto& [range, names] : groups) {
      sort_architectures(names);
      rows.push_back({counter.first, range, join(names, " "), counter.second});
    }
  }
  return rows;
}

void give_own_table(DataFile& releases, const std::string& release) {
  const auto is_not_before = [&](const auto& row) {
    return version_field(row.at(0)) >= version_field(release);
  };
  auto row = std::find_if(releases.rows.begin(), releases.rows.end(), is_not_before);
  if (row == releases.rows.end()) {
    throw Error(
        fmt::format("ROCm {} is newer than every known release: add it as 'latest'", release));
  }
  if (row->at(0) != release) row = releases.rows.insert(row, {release, release});
  row->at(1) = release;
}

// The release's earlier file no longer holds its table.
void record_file(const std::string& release, const Document& table, const std::string& path) {
  DataFile files = read_data(path);
  const auto is_outdated = [&](const auto& row) { return row.at(0) == release; };
  files.rows.erase(std::remove_if(files.rows.begin(), files.rows.end(), is_outdated),
                   files.rows.end());
  files.rows.push_back({release, table.format == DefinitionFormat::Sdk ? "sdk" : "name-keyed",
                        fingerprint_of(table.source.text)});
  write_data(path, files);
}

void add_release(const std::string& release, const std::string& path, const std::string& data) {
  require_release(release);
  if (release != "latest" && release != version_name(version_number(release).value_or(0))) {
    throw Error("name the release by its major and minor version, such as 7.2");
  }
  DataFile counters = read_data(data + "/counters.tsv");
  DataFile releases = read_data(data + "/releases.tsv");
  Facts facts = facts_of(counters, tables_of(releases));
  const Version version = version_field(release);
  forget(facts, version);
  const DocumentPtr table = read_table(path);
  const std::size_t added = add_facts(facts, Table(table), version);
  if (version != latest_version) give_own_table(releases, release);
  counters.rows = to_rows(facts, tables_of(releases));
  write_data(data + "/counters.tsv", counters);
  record_file(release, *table, data + "/table_files.tsv");
  write_data(data + "/releases.tsv", releases);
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
