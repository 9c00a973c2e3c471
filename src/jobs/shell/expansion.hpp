#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "jobs/shell/syntax.hpp"
#include "jobs/shell/variables.hpp"

namespace countercheck {

/// A text that is run as a script: the file, or what it gives to 'bash -c' or the like.
struct ShellText {
  std::string_view text;
  const Argument* origin = nullptr;  ///< Null for the file.

  /// Its place in the file.
  Span in_file(Span span) const {
    return origin == nullptr ? span : outer_origin_of(*origin, span);
  }
};

/// What the words of a command are expanded with.
struct Circumstances {
  Variables variables;
  Decisions decisions;
  /// For each condition, the names that it tests. Two that test one name may exclude each other.
  std::vector<std::set<std::string>> conditions;
  std::map<std::string, std::uint32_t>
      index_conditions;                          ///< For each unknown index, as it is written.
  std::map<const ShellList*, Argument> printed;  ///< By each $(...) of the command.
  /// In an arm that these values do not lead to, only those count that hold throughout.
  bool is_in_unreached_arm = false;
  std::size_t bytes_left = std::size_t{4}
                           << 20U;  ///< Variables that repeat each other grow without bound.
};

/// Expands words for one choice of values. A variable that has several is taken to be unknown, and
/// the caller can then try again with each of the `choices`.
class Expander {
 public:
  Expander(const ShellText& text, Circumstances& now) : text_(text), now_(now) {}

  /// Split at blanks, as the words of a command are.
  std::vector<Argument> arguments_of(const std::vector<ShellWord>& words);

  /// In one piece, as the value of an assignment is.
  Argument text_of(const ShellWord& word);

  /// The variable's value after the assignment.
  Value assigned_by(const Assignment& assignment);

  const Value& value_of_variable(std::string_view name);

  /// Those of the first variable that had several values.
  const std::vector<Decisions>& choices() const { return choices_; }

 private:
  class Fields;
  using Items = std::optional<std::vector<Argument>>;

  void add_word(const ShellWord& word, Fields& fields);
  bool may_be_excluded(const Value& value) const;
  Items items_of(const WordPart& part);
  Items selected_by(const Parameter& parameter, Span site);
  Items item_at(const Value& value, const ShellWord& index);
  Items any_item(const Value& value, const std::string& index);
  Items with_default(const Parameter& parameter, Items items);
  Items edited_items(const Parameter& parameter, std::vector<Argument> items);

  const ShellText& text_;
  Circumstances& now_;
  std::vector<Decisions> choices_;
};

}  // namespace countercheck
