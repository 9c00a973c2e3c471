#include "jobs/shell/conditions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "jobs/shell/string_operations.hpp"

namespace countercheck {

namespace {

using TestWords = std::vector<Argument>::const_iterator;

std::optional<bool> comparison(const std::string& left, const std::string& operation,
                               const std::string& right, bool has_patterns) {
  if (is_one_of(operation, {"=", "==", "!="})) {
    return (has_patterns ? matches_shell_pattern(left, right) : left == right) ==
           (operation != "!=");
  }
  const auto a = parse_decimal(left);
  const auto b = parse_decimal(right);
  if (!a || !b || !is_one_of(operation, {"-eq", "-ne"})) return std::nullopt;
  return (*a == *b) == (operation == "-eq");
}

std::optional<bool> simple_test(TestWords first, TestWords last, bool has_patterns) {
  const bool is_negated = last - first > 1 && first->text == "!";
  if (is_negated) ++first;
  if (!std::all_of(first, last, [](const Argument& word) { return is_known(word.text); })) {
    return std::nullopt;
  }
  std::optional<bool> result;
  if (last - first == 2 && is_one_of(first->text, {"-n", "-z"})) {
    result = first[1].text.empty() == (first->text == "-z");
  }
  if (last - first == 3) {
    result = comparison(first->text, first[1].text, first[2].text, has_patterns);
  }
  return result ? std::optional(*result != is_negated) : result;
}

// The parts between '||', or else between '&&'.
std::optional<bool> compound_test(TestWords first, TestWords last, bool is_or, bool has_patterns) {
  const auto parts_it = [&](const Argument& word) {
    return is_or ? is_one_of(word.text, {"||", "-o"}) : is_one_of(word.text, {"&&", "-a"});
  };
  std::optional<bool> result = !is_or;
  for (;; ++first) {
    const auto end = std::find_if(first, last, parts_it);
    const std::optional<bool> part = is_or ? compound_test(first, end, false, has_patterns)
                                           : simple_test(first, end, has_patterns);
    if (part == is_or) return part;
    if (!part) result.reset();
    if (end == last) return result;
    first = end;
  }
}

}  // namespace

bool is_test(std::string_view program) { return is_one_of(program, {"[", "[[", "test"}); }

Status status_of_test(const std::vector<Argument>& arguments) {
  const std::string& program = arguments.front().text;
  Status status;
  for (const Argument& word : arguments) {
    status.is_sure &= !word.is_default;
    status.is_opaque |= is_one_of(word.text, {"=~", "("});
  }
  if (arguments.size() > 1 && !status.is_opaque) {
    status.is_true =
        compound_test(arguments.begin() + 1, arguments.end() - (program == "test" ? 0 : 1), true,
                      program == "[[");
  }
  return status;
}

void add_names_in(const std::vector<ShellWord>& words, std::set<std::string>& names) {
  for (const ShellWord& word : words) {
    for (const WordPart& part : word.parts) {
      if (part.parameter) names.emplace(part.parameter->name);
    }
  }
}

void add_names_in(const ShellList& list, std::set<std::string>& names) {
  for (const ShellNode& node : list) {
    add_names_in(node.command.words, names);
    for (const ShellList& part : node.parts) add_names_in(part, names);
  }
}

}  // namespace countercheck
