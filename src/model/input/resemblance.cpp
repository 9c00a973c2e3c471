#include "model/input/resemblance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/input/keys.hpp"
#include "model/input/outline.hpp"

namespace countercheck {
namespace {

using Lines = std::vector<std::string_view>;

Lines lines_with_content(std::string_view text) {
  Lines lines;
  for (const auto line : split(text, "\r\n")) {
    const auto content = trim(line.substr(0, line.find('#')));
    if (!content.empty() && content[0] != ';') lines.push_back(content);
  }
  return lines;
}

bool are_bare_names(const Lines& lines) {
  const auto is_name = [](std::string_view word) {
    return is_upper_case(word[0]) && std::all_of(word.begin(), word.end(), is_name_character);
  };
  const auto has_only_names = [&](std::string_view line) {
    const auto words = split(line, " \t,");
    return std::all_of(words.begin(), words.end(), is_name);
  };
  const auto has_underscore = [](std::string_view line) { return contains(line, "_"); };
  return std::all_of(lines.begin(), lines.end(), has_only_names) &&
         std::any_of(lines.begin(), lines.end(), has_underscore);
}

bool is_ini(const Lines& lines) {
  return lines.size() > 1 && starts_with(lines[0], "[") && ends_with(lines[0], "]") &&
         std::any_of(lines.begin(), lines.end(),
                     [](std::string_view line) { return contains(line, "="); });
}

// The older rocprof's -i takes <metric name=A,B>, which names counters and defines none. Empty for
// other XML.
Lines names_in_old_input(const Lines& lines) {
  Lines words;
  for (const auto line : lines) {
    for (const auto word : split(line, " \t<>=\"")) words.push_back(word);
  }
  const auto defines = [](std::string_view word) {
    return is_one_of(word, {"expr", "block", "event"});
  };
  if (std::any_of(words.begin(), words.end(), defines)) return {};
  Lines names;
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    if (words[i] != "metric" || words[i + 1] != "name") continue;
    for (const auto name : split(words[i + 2], ",")) names.push_back(name);
  }
  return names;
}

Diagnostic other_kind(std::string_view kind, std::string help) {
  return make_diagnostic(Rule::WrongFormat, {},
                         fmt::format("this seems to be {}, not counter definitions", kind),
                         std::move(help));
}

}  // namespace

std::optional<Diagnostic> describe_other_kind(const Input& input) {
  const YamlNode* root = input.yaml.root;
  if (root != nullptr && value_at(*root, root_key) != nullptr) return std::nullopt;
  const bool is_unreadable = !input.faults.empty() && input.faults.front().rule != Rule::YamlSyntax;
  if (is_unreadable || input.kind == InputKind::NameKeyedDefinitions) return std::nullopt;
  const auto text = std::string_view(input.source.text).substr(input.source.line_starts.front());
  const Lines lines = lines_with_content(text);
  if (input.kind == InputKind::Xml) {
    const Lines names = names_in_old_input(lines);
    if (names.empty()) return std::nullopt;
    return other_kind(
        "a counter list for the older rocprof",
        "for rocprofv3 -i, write a .txt file with 'pmc: " + truncated(join(names, " "), 400) + "'");
  }
  const Outline outline = rough_outline_of(text);
  if (shows_definitions(outline)) return std::nullopt;
  if (shows_jobs(outline) || std::any_of(lines.begin(), lines.end(), is_pmc_line)) {
    return other_kind("a counter list",
                      "rocprofv3 takes a list with -i, and only definitions with -E");
  }
  if (are_bare_names(lines)) {
    return other_kind("a list of bare counter names",
                      "check them with 'countercheck check --pmc NAMES'; rocprofv3 -i needs 'pmc:' "
                      "before the names of each pass");
  }
  if (is_ini(lines)) {
    return other_kind("an INI file",
                      "check the counters that it names with 'countercheck check --pmc NAMES'");
  }
  return std::nullopt;
}

}  // namespace countercheck
