#pragma once

#include <string>

#include "jobs/shell/words.hpp"

namespace countercheck {

/// Reads simple commands, redirections, and the here-documents that those announce.
class CommandReader {
 public:
  explicit CommandReader(WordReader& words) : words_(words) {}

  /// With no word, assignment or redirection if an operator comes next.
  ShellCommand read_command();

  /// False if none comes next.
  bool take_redirection(ShellCommand& command);

  /// Also the here-documents that follow. False if no line end comes next.
  bool take_line_end();

 private:
  struct HereDocument {
    std::string delimiter;
    bool strips_tabs;
    bool is_literal;
    std::shared_ptr<ShellWord> body;
  };

  void read_body(const HereDocument& document);
  bool take_assignment(ShellCommand& command);
  std::optional<ShellWord> take_key();
  std::vector<Assignment::Item> read_array();
  void read_test(ShellCommand& command);

  WordReader& words_;
  std::vector<HereDocument> waiting_;  // Those that start after this line.
};

}  // namespace countercheck
