#pragma once

#include <algorithm>
#include <functional>

#include "jobs/shell/conditions.hpp"
#include "jobs/shell/expansion.hpp"

namespace countercheck {

/// Whether the next command runs, or what is left first.
enum class Flow : std::uint8_t { On, Continue, Break, Return, Exit };

/// The variables of a script that is being followed, and the ways in which they fork and join.
class ShellState {
 public:
  Circumstances now;
  Flow flow = Flow::On;
  std::size_t work_left = 2'000'000;
  int branches = 0;  ///< How many lie round the current command.
  int forks = 0;     ///< Likewise, but only those that the values leave open.
  int repeats = 0;   ///< Likewise for loops and functions.
  /// A branch has left a loop's turn or a function, and what it had set by then is lost.
  bool has_left_early = false;

  void set(std::string_view name, Value value);
  void spend(std::size_t work) { work_left -= std::min(work_left, work); }

  /// Calls `act` once for each choice of the values that `expand` reads, with that choice made.
  void for_each_way(const ShellText& text, const std::function<void(Expander&)>& expand,
                    const std::function<void()>& act);

  /// The arms of an 'if' or a 'case'.
  struct Arms {
    std::uint32_t count;
    std::optional<std::uint32_t> taken;  ///< By the values at hand.
    Status status;
    std::set<std::string> tested;
  };

  void branch(const Arms& arms, const std::function<void(std::uint32_t arm)>& run_arm);

  /// Runs `act`, and then undoes all that it did to the variables.
  void apart(const std::function<void()>& act);

  /// Runs a loop's turn or a function. Returns how it was left.
  Flow repeat(const std::function<void()>& act);

 private:
  void find_ways(const ShellText& text, const std::function<void(Expander&)>& expand,
                 const Decisions& chosen, std::vector<Decisions>& ways);
  void fork(const std::vector<Decisions>& ways, const std::function<void(std::size_t way)>& act);
  void forget_values_of(const std::set<std::string>& names);
  void doubt_values_of(const std::set<std::string>& names);
};

}  // namespace countercheck
