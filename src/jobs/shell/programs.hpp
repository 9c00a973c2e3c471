// What a few programs print, and which run a text as a script.
#pragma once

#include <optional>

#include "jobs/shell/argument.hpp"

namespace countercheck {

/// One way in which a command may run.
struct ExpandedCommand {
  struct Output {
    Argument file;
    bool appends;
    bool has_printed_text;  ///< It gets the standard output.
  };

  Span span;
  std::vector<Argument> arguments{};
  std::optional<Argument> input{};
  std::vector<Output> outputs{};
  std::optional<Argument> printed{};
  std::string rocm_module{};  ///< "6.4.1" after 'module load rocm/6.4.1'.
  bool is_in_branch = false;  ///< Of an 'if' or a 'case', or after '&&' or '||'.
  bool is_unreached = false;  ///< The values at hand lead to another arm.
};

/// For echo, printf, cat, tee, tr, which, dirname and realpath. Nothing for others, and where it is
/// not known.
std::optional<Argument> printed_by(const ExpandedCommand& command);

/// The text of 'bash -c', 'sbatch --wrap' or 'ssh', the input of a shell or of 'sbatch', or what is
/// written into a script.
std::optional<Argument> nested_script_of(const ExpandedCommand& command);

/// What 'module' or 'ml' makes the release: empty for an unknown one. Nothing if it stays.
std::optional<Argument> rocm_module_after(const std::vector<Argument>& arguments);

}  // namespace countercheck
