#include "model/catalog/installation.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"

namespace countercheck {
namespace {

constexpr std::string_view share_folder = "/share/rocprofiler-sdk";

// From 7.0 on, the launcher's own text has a line such as: "rocm_version": "7.0.2",
std::string version_in_launcher(const std::string& program) {
  constexpr std::string_view key = "\"rocm_version\"";
  constexpr std::size_t longest_line = 64;
  try {
    const std::string text = read_regular_file(program);
    const auto at = text.find(key);
    if (at == std::string::npos) return {};
    const auto words =
        split(std::string_view(text).substr(at + key.size(), longest_line), "\": ,\r\n");
    return !words.empty() && version_number(words.front()) ? std::string(words.front()) : "";
  } catch (const Error&) {
    return {};
  }
}

// Newest first.
std::vector<std::string> versioned_roots(const std::string& folder) {
  constexpr std::string_view prefix = "rocm-";
  std::vector<std::string> roots = entries_starting_with(folder, prefix);
  const auto version = [&](const std::string& root) {
    return std::make_pair(version_number(file_name(root).substr(prefix.size())), root);
  };
  std::sort(roots.begin(), roots.end(),
            [&](const std::string& a, const std::string& b) { return version(a) > version(b); });
  return roots;
}

std::vector<std::string> candidate_roots(const SearchPaths& paths) {
  std::vector<std::string> roots;
  if (const std::string program = find_program("rocprofv3", paths.program_path); !program.empty()) {
    const std::string root = parent_folder(parent_folder(real_path(program)));
    roots.push_back(root);
    // With ROCm from pip, the program on PATH is a stub beside the interpreter.
    for (const std::string& python : entries_starting_with(root + "/lib", "python")) {
      for (const char* packages : {"/site-packages", "/dist-packages"}) {
        roots.push_back(python + packages + "/_rocm_sdk_devel");
        roots.push_back(python + packages + "/_rocm_sdk_core");
      }
    }
  }
  if (!paths.rocm_path.empty()) roots.push_back(paths.rocm_path);
  if (paths.opt.empty()) return roots;
  roots.push_back(paths.opt + "/rocm");
  roots.push_back(paths.opt + "/rocm/core");
  for (std::string& root : versioned_roots(paths.opt)) roots.push_back(std::move(root));
  return roots;
}

// The first root that has the profiler's library; else the first that is a ROCm at all.
std::optional<Installation> find_root(const SearchPaths& paths, const Log& log) {
  std::optional<Installation> without_profiler;
  for (const std::string& root : candidate_roots(paths)) {
    log(LogLevel::Debug, "looking for a counter table in " + printable(root) + share_folder.data());
    const Installation found{root, version_in(root), table_in(root + share_folder.data())};
    const bool too_old = !found.version.empty() && !find_release(found.version);
    if (is_folder(root + share_folder.data()) || too_old) return found;
    if (!found.version.empty() && !without_profiler) without_profiler = found;
  }
  return without_profiler;
}

}  // namespace

SearchPaths read_search_paths(const VariableLookup& environment) {
  const auto value_of = [&](const char* name) {
    return environment(name) != nullptr ? environment(name) : "";
  };
  SearchPaths search{std::nullopt, value_of("PATH"), value_of("ROCM_PATH")};
  if (const char* path = environment("ROCPROFILER_METRICS_PATH")) search.metrics_path = path;
  return search;
}

std::optional<SearchPaths> search_paths_in(const VariableLookup& environment) {
  const char* no_detect = environment("COUNTERCHECK_NO_DETECT");
  if (no_detect != nullptr && !is_one_of(no_detect, {"", "0"})) return std::nullopt;
  return read_search_paths(environment);
}

std::string table_in(const std::string& folder) {
  for (const std::string& place : {folder + share_folder.data(), folder}) {
    for (const char* name : {"/config.yaml", "/counter_defs.yaml"}) {
      if (is_file(place + name)) return place + name;
    }
  }
  return {};
}

Installation installation_at(const std::string& path) {
  Installation installation;
  installation.table = is_folder(path) ? table_in(path) : path;
  if (installation.table.empty()) {
    throw Error(fmt::format("there is no config.yaml or counter_defs.yaml in '{}' or its {}",
                            printable(path), share_folder.substr(1)));
  }
  const std::string folder = real_path(parent_folder(installation.table));
  if (ends_with(folder, share_folder)) {
    installation.root = folder.substr(0, folder.size() - share_folder.size());
    installation.version = version_in(installation.root);
  }
  return installation;
}

std::optional<Installation> find_installation(const SearchPaths& paths, const Log& log) {
  std::optional<Installation> found = find_root(paths, log);
  const std::string metrics_path = paths.metrics_path.value_or("");
  for (const auto folder : split(metrics_path, ":")) {
    log(LogLevel::Debug, "looking for a counter table in " + printable(folder));
    const std::string table = table_in(std::string(folder));
    if (table.empty()) continue;
    if (!found) found = installation_at(table);
    found->table = table;
    return found;
  }
  if (!metrics_path.empty()) {
    log(LogLevel::Warn,
        fmt::format("ROCPROFILER_METRICS_PATH ({}) names no folder with a counter table",
                    printable(metrics_path)));
  }
  return found;
}

std::string find_profiler(const SearchPaths& paths) {
  std::string folders = paths.program_path;
  if (!paths.rocm_path.empty()) folders += ":" + path_in(paths.rocm_path, "bin");
  if (!paths.opt.empty()) folders += fmt::format(":{0}/rocm/bin:{0}/rocm/core/bin", paths.opt);
  return find_program("rocprofv3", folders);
}

std::string version_in(const std::string& root) {
  try {
    const std::string text = read_file(root + "/.info/version");
    return version_number(trim(text)) ? std::string(trim(text.substr(0, text.find('-')))) : "";
  } catch (const Error&) {
    return version_in_launcher(root + "/bin/rocprofv3");
  }
}

std::string version_of_profiler(const std::string& program) {
  for (const std::string& root : candidate_roots({std::nullopt, parent_folder(program), {}, {}})) {
    if (std::string version = version_in(root); !version.empty()) return version;
  }
  return version_in_launcher(program);
}

std::string find_program(std::string_view name, std::string_view folders) {
  for (const auto folder : split(folders, ":")) {
    std::string path = fmt::format("{}/{}", folder, name);
    if (is_file(path) && ::access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

Table load_table(const std::string& path) {
  std::string text = read_file(path);
  if (const KnownFile* known = find_known_file(text)) return {*known, path, std::move(text)};
  DocumentPtr document = read_document(path, std::move(text));
  // A table that its own profiler loads may still break rules that came later.
  if (!document->counters.empty()) return Table(std::move(document));
  std::string cause =
      document->format == DefinitionFormat::Xml ? "it is XML" : "it defines no counter";
  if (has_errors(document->diagnostics)) {
    const Diagnostic& first = document->diagnostics.front();
    cause = fmt::format("line {}: {}", position_of(document->source, first.span.begin).line,
                        first.message);
  }
  throw Error(fmt::format("'{}' is no counter table: {}", printable(path), cause));
}

}  // namespace countercheck
