#include "model/input/input.hpp"

#include <algorithm>
#include <iterator>

#include "base/files.hpp"
#include "base/utf8.hpp"
#include "base/yaml/json_tree.hpp"
#include "model/input/keys.hpp"
#include "model/input/outline.hpp"

namespace countercheck {

namespace {

constexpr auto npos = std::string_view::npos;

std::string_view without_mark(std::string_view text) {
  return text.substr(starts_with(text, byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string lower_extension(const NamedText& text) {
  return text.has_file_name ? lower_case(file_extension(text.name)) : "";
}

bool is_yaml_or_json(std::string_view extension) {
  return is_one_of(extension, {".yaml", ".yml", ".json"});
}

bool is_text_ending(std::string_view extension) {
  return extension == ".txt" || extension == ".text";
}

bool is_script_ending(std::string_view extension) {
  return is_one_of(extension, {".sh", ".bash", ".zsh", ".ksh", ".slurm", ".sbatch", ".sl", ".sb",
                               ".batch", ".job", ".pbs", ".lsf", ".flux"});
}

bool has_pmc_line(std::string_view text) {
  const auto lines = split(text, "\r\n");
  return std::any_of(lines.begin(), lines.end(), is_pmc_line);
}

// rocprof's XML may start with '#' lines. No YAML starts with a tag, but it may with the key '<<'.
bool starts_as_xml(std::string_view text) {
  for (text = trim(text); starts_with(text, "#"); text = trim(text)) {
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
  return text.size() > 1 && text[0] == '<' &&
         (is_letter(text[1]) || text[1] == '?' || text[1] == '!');
}

bool is_text_list(std::string_view extension, std::string_view text) {
  if (is_yaml_or_json(extension)) return false;
  const bool has_pass = has_pmc_line(text);
  if (!is_text_ending(extension) && !has_pass) return false;
  const Outline outline = rough_outline_of(text);
  if (!is_text_ending(extension)) return !shows_definitions(outline) && !outline.has("jobs");
  // Its reader skips every line but the passes, so the others may say nearly anything.
  if (has_pass && !outline.has("architectures")) return true;
  return !shows_definitions(outline) && !starts_as_xml(text);
}

bool is_script(std::string_view extension, std::string_view text) {
  if (is_marked_as_script(extension, text)) return true;
  if (!extension.empty() || starts_with(text, "#!") || !contains(text, "rocprofv3 ") ||
      has_pmc_line(text)) {
    return false;
  }
  const Outline outline = rough_outline_of(text);
  return !shows_definitions(outline) && !outline.has("jobs");
}

// Of languages that are never taken for definitions or lists, though they may quote some.
bool is_other_language(const NamedText& text) {
  const std::string extension = lower_extension(text);
  if (is_text_ending(extension)) return false;
  return is_prose_ending(extension) ||
         is_one_of(extension, {".py", ".ipynb", ".jl", ".pl", ".lua", ".mk", ".cmake", ".c", ".cc",
                               ".cpp", ".h", ".hpp", ".hip", ".cu", ".toml"}) ||
         (text.has_file_name &&
          is_one_of(lower_case(file_name(text.name)), {"makefile", "gnumakefile", "dockerfile"}));
}

bool is_settings_ending(std::string_view extension) {
  return is_one_of(extension, {".cfg", ".conf", ".config", ".ini", ".env"});
}

bool names_profiler(std::string_view text) {
  // A larger file is data, such as the profiler's own results.
  constexpr std::size_t largest = std::size_t{1} << 20U;
  if (text.size() > largest) return false;
  for (const char* name : {"rocprof", "ROCPROF", "ROCprof", "ROCProf", "Rocprof", "rocp_sdk",
                           "omnistat", "Omnistat", "omniperf", "OMNITRACE"}) {
    if (contains(text, name)) return true;
  }
  return false;
}

bool is_other_text(const NamedText& text, std::string_view content) {
  if (is_other_language(text)) return true;
  const std::string extension = lower_extension(text);
  if (is_yaml_or_json(extension) || is_text_ending(extension) || extension == ".xml" ||
      !names_profiler(content) || has_pmc_line(content) || starts_as_xml(content)) {
    return false;
  }
  const Outline outline = rough_outline_of(content);
  return starts_with(content, "#!") ||
         (!shows_definitions(outline) && !outline.has("jobs") && !outline.has(root_key));
}

Input as_other_text(NamedText text) {
  Input input;
  if (text.has_file_name) input.extension = file_extension(text.name);
  input.source = make_source(std::move(text.name), std::move(text.text));
  input.kind = InputKind::Text;
  return input;
}

bool any_child_has(const YamlNode& node, std::string_view key) {
  return std::any_of(node.children.begin(), node.children.end(),
                     [&](const YamlNode* child) { return value_at(*child, key) != nullptr; });
}

// Also where 'jobs' is misspelt or left out.
bool holds_jobs(const YamlNode& root) {
  const auto has_job = [](const YamlNode* list) {
    return any_child_has(*list, "pmc") || any_child_has(*list, "pmc_groups");
  };
  return value_at(root, "jobs") != nullptr || value_at(root, "pmc") != nullptr ||
         value_at(root, "pmc_groups") != nullptr || has_job(&root) ||
         std::any_of(root.children.begin(), root.children.end(), has_job);
}

InputKind kind_of_tree(const YamlNode& root) {
  if (value_at(root, root_key) != nullptr) return InputKind::SdkDefinitions;
  const YamlNode* jobs = value_at(root, "jobs");
  if (jobs != nullptr && jobs->kind == YamlKind::Sequence) return InputKind::JobList;
  if (root.kind == YamlKind::Map && any_child_has(root, "architectures")) {
    return InputKind::NameKeyedDefinitions;
  }
  return holds_jobs(root) ? InputKind::JobList : InputKind::SdkDefinitions;
}

InputKind kind_without_tree(std::string_view text) {
  const Outline outline = rough_outline_of(text);
  if (shows_definitions(outline)) return InputKind::SdkDefinitions;
  if (outline.has("jobs") || shows_jobs(outline)) return InputKind::JobList;
  return find_xml_tag(text, "metric") != npos ? InputKind::Xml : InputKind::SdkDefinitions;
}

// "- pmc:[A]" is text to a parser, so no outline of the tree shows it.
bool has_job_without_space(const YamlNode& root) {
  const YamlNode* jobs = value_at(root, "jobs");
  const auto is_job = [](const YamlNode* item) { return is_pmc_line(item->value); };
  return jobs != nullptr && std::any_of(jobs->children.begin(), jobs->children.end(), is_job);
}

bool has_collection(const YamlDocument& yaml) {
  return yaml.root != nullptr && yaml.root->kind != YamlKind::Scalar;
}

}  // namespace

NamedText read_named_text(const std::string& path) {
  return {path, read_file(path), is_regular_file(path) && !starts_with(path, "/dev/")};
}

Input read_input(NamedText text, Role role) {
  const std::string extension = lower_extension(text);
  if (const auto whole = without_mark(text.text);
      role == Role::Any && is_other_text(text, whole) &&
      (is_other_language(text) || !is_script(extension, whole))) {
    return as_other_text(std::move(text));
  }
  Input input;
  if (text.has_file_name) input.extension = file_extension(text.name);
  input.source = make_source(std::move(text.name), std::move(text.text));
  const std::string_view content = without_mark(input.source.text);
  if (role == Role::Any && is_script(extension, content)) {
    input.kind = InputKind::Script;
    is_readable_text(input.source, input.faults, "a shell");
    // A shell takes any bytes, so a comment in Latin-1 is no fault.
    if (!input.faults.empty() && !is_empty(input.faults.front().span)) input.faults.clear();
    return input;
  }
  const bool is_text = role != Role::Definitions && is_text_list(extension, content);
  const bool only_includes = extension == ".xml" && starts_with(trim(content), "#include");
  if (is_text || only_includes || starts_as_xml(content)) {
    input.kind = is_text ? InputKind::TextList : InputKind::Xml;
    is_readable_text(input.source, input.faults);
    return input;
  }
  input.yaml = parse_yaml(input.source, input.faults);
  const bool is_malformed = !input.faults.empty() && input.faults.front().rule == Rule::YamlSyntax;
  const bool is_unreadable = !input.faults.empty() && !is_malformed;
  if (!is_unreadable) {
    input.kind =
        has_collection(input.yaml) ? kind_of_tree(*input.yaml.root) : kind_without_tree(content);
  }
  if (input.kind == InputKind::Xml) {
    input.yaml = {};
    input.faults.clear();
    return input;
  }
  if (role == Role::List) input.kind = InputKind::JobList;
  if (role == Role::Definitions && is_list(input.kind)) input.kind = InputKind::SdkDefinitions;
  if (input.kind == InputKind::JobList && is_json(input) && !is_unreadable) {
    input.faults.clear();
    input.yaml = parse_json(input.source, input.faults);
  }
  return input;
}

namespace {

std::optional<Input> read_if_counter_file(const NamedText& text) {
  std::string narrow;
  std::string_view content = without_mark(text.text);
  if (looks_like_utf16(content)) {  // It must fail the check, not escape it.
    std::copy_if(content.begin(), content.end(), std::back_inserter(narrow),
                 [](char c) { return c > 0 && c < 0x7f; });
    content = narrow;
  }
  const std::string extension = lower_extension(text);
  if (is_marked_as_script(extension, content)) {
    if (!names_profiler(content) && !contains(content, "rocprofv3") &&
        !contains(content, "countercheck")) {
      return std::nullopt;
    }
    return read_input(text);
  }
  if (is_text_ending(extension)) {
    if (!has_pmc_line(content)) return std::nullopt;
    return read_input(text);
  }
  // Most files are not for the profiler, and this spares them the parser.
  const Outline rough = rough_outline_of(content);
  // rocprofv3 refuses a list without an ending, and a Makefile may have a target "pmc:".
  const bool may_be_list = !text.has_file_name || !extension.empty();
  if (!shows_definitions(rough) && !(may_be_list && shows_jobs(rough))) return std::nullopt;
  Input input = read_input(text);
  const bool is_all_parsed = has_collection(input.yaml) && !input.yaml.second_document;
  if (!is_all_parsed || has_job_without_space(*input.yaml.root)) return input;
  const Outline outline = outline_of(input.yaml);
  // Both must agree, or a file that only looks like a list is reported as faulty definitions.
  if (shows_definitions(outline) || (shows_jobs(outline) && is_list(input.kind))) return input;
  return std::nullopt;
}

}  // namespace

std::optional<Input> read_if_for_profiler(const NamedText& text) {
  if (std::optional<Input> input =
          is_other_language(text) ? std::nullopt : read_if_counter_file(text)) {
    return input;
  }
  // The results of the profiler and of 'run' name it too.
  const bool is_result = contains(text.text, "\"rocprofiler-sdk-tool\"") ||
                         contains(text.text, "\"countercheck-run\"");
  if (!names_profiler(text.text) || (is_result && lower_extension(text) == ".json")) {
    return std::nullopt;
  }
  return as_other_text(text);
}

bool is_worth_reading(const std::string& path) {
  const std::string extension = lower_case(file_extension(path));
  if (is_other_language({path, {}})) return true;
  if (!extension.empty()) {
    return is_yaml_or_json(extension) || is_text_ending(extension) || is_script_ending(extension) ||
           is_settings_ending(extension);
  }
  const File file(std::fopen(path.c_str(), "rb"));
  return file && std::fgetc(file.get()) == '#';
}

bool is_pmc_line(std::string_view line) {
  constexpr std::size_t farthest_colon = 64;
  const auto colon = line.find(':');
  return colon < farthest_colon && lower_case(trim(line.substr(0, colon))) == "pmc";
}

std::size_t find_xml_tag(std::string_view text, std::string_view tag) {
  for (std::size_t at = text.find_first_of("<#"); at != npos; at = text.find_first_of("<#", at)) {
    const auto rest = text.substr(at + 1);
    if (text[at] == '#') {
      at = text.find_first_of("\r\n", at);
    } else if (starts_with(rest, "!--")) {
      at = text.find("-->", at);
    } else if (starts_with(rest, tag) && rest.size() > tag.size() && is_space(rest[tag.size()])) {
      return at;
    } else {
      ++at;
    }
  }
  return npos;
}

bool is_shell_name(std::string_view program) {
  return is_one_of(program, {"sh", "bash", "dash", "ksh", "zsh"});
}

bool is_marked_as_script(std::string_view extension, std::string_view text) {
  if (is_script_ending(extension)) return true;
  if (is_yaml_or_json(extension) || is_text_ending(extension)) return false;
  for (const char* directive : {"#SBATCH", "#PBS", "#BSUB"}) {
    if (starts_with(trim(text), directive)) return true;
  }
  const auto first_line = split(text.substr(0, text.find_first_of("\r\n")), " \t/");
  return starts_with(text, "#!") &&
         std::any_of(first_line.begin(), first_line.end(), is_shell_name);
}

bool is_prose_ending(std::string_view extension) {
  return is_one_of(extension, {".md", ".markdown", ".rst", ".adoc", ".tex", ".txt", ".text"});
}

}  // namespace countercheck
