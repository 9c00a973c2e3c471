#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/diagnostic.hpp"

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

/// Runs a program without a shell, passes signals on to it, and returns its wait status.
int run_process(const std::vector<std::string>& command);

/// The exit status for a wait status. If a signal ended the program, it ends this process too.
int exit_like_child(int wait_status);

/// For a person to paste into a shell.
std::string shell_line(const std::vector<std::string>& command);

}  // namespace countercheck::cli
