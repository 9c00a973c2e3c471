// Which arm of an 'if' or a 'case' known values lead to.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "jobs/shell/argument.hpp"
#include "jobs/shell/syntax.hpp"

namespace countercheck {

/// How a command ends, as far as that is known.
struct Status {
  std::optional<bool> is_true{};
  bool is_sure = true;  ///< False if it rests on a default.
  /// It tells known values apart in a way that is not followed, as by a regular expression.
  bool is_opaque = false;
};

bool is_test(std::string_view program);

/// For '[', '[[' and 'test'.
Status status_of_test(const std::vector<Argument>& arguments);

/// Adds the variables in these words, or anywhere in these commands.
void add_names_in(const std::vector<ShellWord>& words, std::set<std::string>& names);
void add_names_in(const ShellList& list, std::set<std::string>& names);

}  // namespace countercheck
