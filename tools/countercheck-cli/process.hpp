#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"

namespace countercheck::cli {

/// A folder that only this user can enter. It goes, with its files, unless it is kept.
class PrivateFolder {
 public:
  PrivateFolder();
  ~PrivateFolder();
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;

  /// Writes a file, and returns its path.
  std::string add(const std::string& name, std::string_view text);
  void keep() { kept_ = true; }

 private:
  std::string path_;
  bool kept_ = false;
};

/// Runs programs one after the other, without a shell, so that each gets every signal once. From
/// its construction on, this process holds signals back, and so can clean up before it ends.
class ProcessRunner {
 public:
  ProcessRunner();
  ~ProcessRunner();
  ProcessRunner(const ProcessRunner&) = delete;
  ProcessRunner& operator=(const ProcessRunner&) = delete;

  /// Returns the wait status. Once a signal has asked for the end, it starts nothing, and returns
  /// that of a program which the signal has ended.
  int run(const std::vector<std::string>& command);

 private:
  bool has_reached_group(int signal) const;
  void take_note_of(int signal);

  sigset_t awaited_{};
  sigset_t mask_before_{};
  pid_t watcher_ = -1;
  int from_watcher_ = -1;
  int ending_signal_ = 0;
};

/// The exit status for a wait status. If a signal ended the program, it ends this process too.
int exit_like_child(int wait_status);

/// For a person to paste into a shell.
std::string shell_line(const std::vector<std::string>& command);

}  // namespace countercheck::cli
