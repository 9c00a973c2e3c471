#include "testing.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "check/merge.hpp"
#include "check/query.hpp"
#include "check/rules/definitions.hpp"

namespace countercheck::testing {

std::string file_of(const std::string& counters) {
  return "rocprofiler-sdk:\n  counters:\n" + counters;
}

std::string counter(const std::string& name, const std::string& body,
                    const std::string& architectures) {
  std::string keys = body;
  for (auto at = keys.find("; "); at != std::string::npos; at = keys.find("; ", at)) {
    keys.replace(at, 2, "\n      ");
  }
  return "  - name: " + name + "\n    description: d\n    definitions:\n    - architectures: [" +
         architectures + "]\n      " + keys + "\n";
}

std::string derived(const std::string& name, const std::string& formula,
                    const std::string& architectures) {
  return counter(name, "expression: " + formula, architectures);
}

std::string formula_file(const std::string& formula) { return file_of(derived("T", formula)); }

Target target_of(const std::string& options) {
  TargetOptions stated;
  for (const auto option : split(options)) {
    const std::string value(option.substr(option.find('=') + 1));
    if (starts_with(option, "arch=")) {
      stated.architectures.push_back(value);
    } else if (starts_with(option, "rocm=")) {
      stated.releases.push_back(value);
    } else if (starts_with(option, "gpu=")) {
      stated.gpus.push_back(value);
    } else if (option == "standalone") {
      stated.standalone = true;
    } else {
      FAIL("unknown option of a target: " << option);
    }
  }
  return make_target(stated);
}

Settings settings_of(const std::string& options) {
  return {std::make_shared<const Target>(target_of(options)), {}};
}

ResolvedQuery query_of(const std::string& text, const std::string& options) {
  const Settings settings = settings_of(options);
  Report report;
  return std::move(
      resolve_query(text, {only_architecture(*settings.target)}, settings, report).front());
}

Diagnostics diagnose(const std::string& text, const std::string& options) {
  const Target target = target_of(options);
  return merge(check_definitions(*read_document("test.yaml", text),
                                 target.standalone ? FileRole::Table : FileRole::Unknown, target,
                                 Purpose::StockProfiler)
                   .findings);
}

std::string findings(const std::string& text, const std::string& options) {
  return marked(diagnose(text, options), text);
}

std::string marked(const Diagnostics& diagnostics, std::string_view text) {
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : diagnostics) {
    const RuleInfo& rule = info(diagnostic.rule);
    std::string& item = found.emplace_back();
    if (diagnostic.severity != rule.severity) item.append(name_of(diagnostic.severity)) += ' ';
    item.append(rule.id).append("<").append(slice(text, diagnostic.span)).append(">");
  }
  return join(found, "; ");
}

std::string wording(const std::string& text, const std::string& options) {
  const Diagnostics all = diagnose(text, options);
  if (all.size() != 1) return "not one finding: " + findings(text, options);
  std::vector<std::string> lines = all[0].notes;
  lines.insert(lines.begin(), all[0].message);
  lines.push_back(all[0].help);
  return join(lines, "\n");
}

std::string described(const YamlNode& node) {
  std::string text = "(" + node.value;
  for (const std::uint32_t number :
       {node.span.begin, node.span.end, node.site.begin, node.site.end,
        static_cast<std::uint32_t>(node.kind), static_cast<std::uint32_t>(node.style)}) {
    text += " " + std::to_string(number);
  }
  for (const bool flag : {node.in_flow, node.anchored, node.shared, node.is_alias}) {
    text += flag ? "+" : "-";
  }
  for (const YamlNode* child : node.children) text += described(*child);
  return text + ")";
}

std::vector<std::vector<std::string>> shared_rows(const std::string& path) {
  return rows_in(SHARED_FOLDER "/" + path);
}

std::vector<std::vector<std::string>> rows_in(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  INFO("reading " << path);
  std::ifstream file(path);
  std::string line;
  REQUIRE(std::getline(file, line));
  while (std::getline(file, line)) {
    std::istringstream fields(line + '\t');
    auto& row = rows.emplace_back();
    for (std::string field; std::getline(fields, field, '\t');) row.push_back(field);
  }
  REQUIRE(!rows.empty());
  return rows;
}

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / "countercheck-XXXXXX") {
  REQUIRE(mkdtemp(path_.data()) != nullptr);
  path_ = real_path(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& text) const {
  std::string file = path_in(path_, name);
  REQUIRE((std::ofstream(file, std::ios::binary) << text).flush().good());
  return file;
}

}  // namespace countercheck::testing
