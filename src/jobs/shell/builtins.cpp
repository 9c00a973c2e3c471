#include "jobs/shell/builtins.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "jobs/shell/string_operations.hpp"

namespace countercheck {

namespace {

Changes forgetting_names_in(const std::vector<Argument>& words) {
  Changes changes;
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    for (const auto name : split(word->text, " =+-[")) changes.emplace_back(name, Value{});
  }
  return changes;
}

Changes changes_by_read(const ExpandedCommand& command, Expander& expander) {
  const std::vector<Argument>& words = command.arguments;
  const auto first_name = std::find_if(words.begin() + 1, words.end(), [](const Argument& word) {
    return !is_one_of(word.text, {"-r", "-a", "-ra", "-ar"});
  });
  const Value& separators = expander.value_of_variable("IFS");
  const std::string parting = separators.is_known ? joined(separators.items, {}).text : " \t";
  if (!command.input || first_name == words.end() || starts_with(first_name->text, "-") ||
      !is_known(parting) || (!separators.is_known && !separators.is_from_caller) ||
      !is_known(command.input->text)) {
    return forgetting_names_in(words);
  }
  const Argument line = part_of(*command.input, 0, command.input->text.find('\n'));
  // Two separators in a row leave an empty field, unless they are blanks.
  const auto is_empty_field = [&](char c) {
    return !is_space(c) &&
           (starts_with(line.text, {&c, 1}) || contains(line.text, std::string(2, c)));
  };
  if (std::any_of(parting.begin(), parting.end(), is_empty_field)) {
    return forgetting_names_in(words);
  }
  if (std::any_of(words.begin() + 1, first_name,
                  [](const Argument& option) { return contains(option.text, "a"); })) {
    return {{first_name->text, value_of(split_argument(line, parting))}};
  }
  std::vector<Argument> fields =
      split_argument(line, parting, static_cast<std::size_t>(words.end() - first_name));
  fields.resize(static_cast<std::size_t>(words.end() - first_name));
  Changes changes;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    changes.emplace_back(first_name[static_cast<std::ptrdiff_t>(i)].text, value_of({fields[i]}));
  }
  return changes;
}

Changes changes_by_shift(const std::vector<Argument>& words, Expander& expander) {
  Value value = expander.value_of_variable(arguments_variable);
  if (!value.is_known) return {};
  const auto count = words.size() == 1 ? 1 : parse_decimal(words[1].text).value_or(SIZE_MAX);
  if (count > value.items.size()) return {{std::string(arguments_variable), Value{}}};
  const auto end = value.items.begin() + static_cast<std::ptrdiff_t>(count);
  const bool is_sure = std::none_of(value.items.begin(), end,
                                    [](const Argument& item) { return item.may_be_several; });
  return {
      {std::string(arguments_variable), is_sure ? value_of({end, value.items.end()}) : Value{}}};
}

bool starts_environment(const Argument& file) {
  return is_one_of(program_of(file), {"activate", "conda.sh", "setup-env.sh", ".bashrc"}) ||
         starts_with(file.text, "/etc/") || starts_with(file.text, "/opt/") ||
         starts_with(file.text, "/usr/");
}

// Another file may set any variable. Those that start an environment set only their own.
Changes changes_by_source(const std::vector<Argument>& words, const Variables& variables) {
  if (words.size() > 1 && starts_environment(words[1])) {
    return {};
  }
  Changes changes;
  for (const auto& [name, variable] : variables) {
    if (!is_one_of(name, {arguments_variable, module_variable, "0", "BASH_SOURCE"})) {
      changes.emplace_back(name, Value{});
    }
  }
  return changes;
}

}  // namespace

Changes changes_by(const ExpandedCommand& command, const Variables& variables, Expander& expander) {
  const std::vector<Argument>& words = command.arguments;
  const std::string& program = words.front().text;
  const std::string_view first = words.size() > 1 ? words[1].text : std::string_view();
  if (program == "read") return changes_by_read(command, expander);
  if (program == "shift") return changes_by_shift(words, expander);
  if (program == "source" || program == ".") return changes_by_source(words, variables);
  if (program == "cd") return {{std::string(folder_variable), value_of({words.back()})}};
  if (program == "set" && words.size() > 1 &&
      (first == "--" || !contains("-+", first.substr(0, 1)))) {
    return {{std::string(arguments_variable),
             value_of({words.begin() + (first == "--" ? 2 : 1), words.end()})}};
  }
  if (is_one_of(program, {"readarray", "mapfile", "getopts", "unset", "let"}) ||
      (program == "printf" && first == "-v")) {
    return forgetting_names_in(words);
  }
  if (std::optional<Argument> release = rocm_module_after(words)) {
    return {{std::string(module_variable), value_of({std::move(*release)})}};
  }
  return {};
}

}  // namespace countercheck
