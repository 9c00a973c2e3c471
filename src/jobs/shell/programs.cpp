#include "jobs/shell/programs.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/input/input.hpp"

namespace countercheck {

namespace {

bool is_shell(const Argument& word) { return is_shell_name(program_of(word)); }

// With \n and \t as what they stand for, and each %s filled in from `values`, as far as they last.
std::optional<Argument> formatted(const Argument& format, const std::vector<Argument>* values,
                                  std::size_t& next) {
  Argument text = part_of(format, 0, 0);
  for (std::size_t at = 0; at < format.text.size(); ++at) {
    const std::string_view pair = std::string_view(format.text).substr(at, 2);
    Argument piece = part_of(format, at, 1);
    if (is_one_of(pair, {"\\n", "\\t"})) {
      piece.text = format.text[++at] == 'n' ? "\n" : "\t";
    } else if (values != nullptr && pair == "%s") {
      piece = next < values->size() ? (*values)[next++] : Argument();
      ++at;
    } else if (pair.front() == '\\' || (values != nullptr && pair.front() == '%')) {
      return std::nullopt;
    }
    append(text, piece);
  }
  return text;
}

std::optional<Argument> printed_by_echo(const std::vector<Argument>& words, Span site) {
  const std::string option =
      words.size() > 1 && is_one_of(words[1].text, {"-e", "-n"}) ? words[1].text : "";
  Argument text = joined({words.begin() + (option.empty() ? 1 : 2), words.end()}, site);
  if (option != "-n") append(text, made_at(site, "\n"));
  std::size_t none = 0;
  return option == "-e" ? formatted(text, nullptr, none) : text;
}

std::optional<Argument> printed_by_printf(const std::vector<Argument>& words, Span site) {
  constexpr std::size_t longest = 1U << 16U;
  if (words.size() < 2 || starts_with(words[1].text, "-")) return std::nullopt;
  Argument text{{}, {}, site};
  for (std::size_t next = 2, before = 0; next != before && (before == 0 || next < words.size());) {
    before = next;
    const std::optional<Argument> piece = formatted(words[1], &words, next);
    if (!piece || text.text.size() > longest) return std::nullopt;
    append(text, *piece);
  }
  return text;
}

// Only one character for another, as in tr ',' ' '.
std::optional<Argument> printed_by_tr(const ExpandedCommand& command) {
  const std::vector<Argument>& words = command.arguments;
  const auto is_one_character = [](const Argument& word) {
    return word.text.size() == 1 && is_known(word.text);
  };
  std::optional<Argument> text = command.input;
  if (!text || words.size() != 3 ||
      !std::all_of(words.begin() + 1, words.end(), is_one_character)) {
    return std::nullopt;
  }
  std::replace(text->text.begin(), text->text.end(), words[1].text[0], words[2].text[0]);
  return text;
}

std::optional<Argument> script_among_arguments(const std::vector<Argument>& words) {
  constexpr std::string_view wrap = "--wrap=";
  bool follows_shell = false;
  bool is_entry_point = false;  // The options of the container, and its image, follow then.
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i].text;
    if (starts_with(word, wrap)) return part_of(words[i], wrap.size());
    const bool has_c = starts_with(word, "-") && !starts_with(word, "--") && contains(word, "c");
    if (i + 1 < words.size() && (word == "--wrap" || (follows_shell && has_c))) return words[i + 1];
    is_entry_point |= is_shell(words[i]) && i > 0 && words[i - 1].text == "--entrypoint";
    follows_shell = is_entry_point || is_shell(words[i]) ||
                    (follows_shell && (starts_with(word, "-") || word == "pipefail"));
  }
  if (program_of(words.front()) == "ssh" && contains(words.back().text, " ")) return words.back();
  return std::nullopt;
}

}  // namespace

std::optional<Argument> printed_by(const ExpandedCommand& command) {
  const std::vector<Argument>& words = command.arguments;
  if (words.empty()) return made_at(command.span, "");
  const std::string_view program = program_of(words.front());
  if (is_one_of(program, {":", "true", "cd"})) return made_at(command.span, "");
  if (program == "echo") return printed_by_echo(words, command.span);
  if (program == "printf") return printed_by_printf(words, command.span);
  if (program == "tee" || (program == "cat" && words.size() == 1)) return command.input;
  if (words.size() > 1 && (program == "which" || (program == "command" && words[1].text == "-v"))) {
    return words.back();
  }
  if (program == "tr") return printed_by_tr(command);
  if (words.size() < 2 || !is_known(words.back().text) || !starts_with(words.back().text, "/")) {
    return std::nullopt;
  }
  if (program == "dirname") return made_at(command.span, parent_folder(words.back().text));
  if (is_one_of(program, {"realpath", "readlink"})) return words.back();
  return std::nullopt;
}

std::optional<Argument> nested_script_of(const ExpandedCommand& command) {
  const std::vector<Argument>& words = command.arguments;
  if (words.empty()) return std::nullopt;
  if (const std::optional<Argument>& text = command.printed) {
    const auto is_script = [&](const ExpandedCommand::Output& output) {
      return output.has_printed_text &&
             is_marked_as_script(lower_case(file_extension(output.file.text)), text->text);
    };
    return std::any_of(command.outputs.begin(), command.outputs.end(), is_script) ? text
                                                                                  : std::nullopt;
  }
  if (std::optional<Argument> script = script_among_arguments(words)) return script;
  const auto runs_its_input = [](const Argument& word) {
    return is_shell(word) || is_one_of(program_of(word), {"sbatch", "qsub", "bsub", "ssh"});
  };
  return std::any_of(words.begin(), words.end(), runs_its_input) ? command.input : std::nullopt;
}

std::optional<Argument> rocm_module_after(const std::vector<Argument>& arguments) {
  if (!is_one_of(arguments.front().text, {"module", "ml"})) return std::nullopt;
  constexpr std::string_view name = "rocm/";
  std::optional<Argument> release;
  bool removes = false;
  for (const Argument& word : arguments) {
    if (is_one_of(word.text, {"avail", "av", "show", "spider", "list", "is-loaded", "is-avail",
                              "use", "whatis", "help"})) {
      return std::nullopt;
    }
    removes |= is_one_of(word.text, {"unload", "rm", "remove"});
    const std::string lower = lower_case(word.text);
    if (is_one_of(lower, {"purge", "reset", "restore", "rocm"}) || starts_with(lower, "-rocm")) {
      release = Argument();
    }
    if (starts_with(lower, name)) release = removes ? Argument() : part_of(word, name.size());
  }
  return release;
}

}  // namespace countercheck
