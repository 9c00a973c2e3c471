#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "base/files.hpp"
#include "base/text.hpp"
#include "environment.hpp"
#include "project/fix/writing.hpp"
#include "terminal.hpp"

namespace countercheck::cli {
namespace {

constexpr int cannot_execute = 2;

[[noreturn]] void exec_child(const std::vector<std::string>& command, const sigset_t& mask) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // The one signal that cannot be passed on.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  ::execv(words[0], words.data());
  print_error("cannot start " + quote(command[0]) + ": " + std::generic_category().message(errno));
  ::_exit(cannot_execute);
}

// Nothing tells a process whether a signal went to its whole group, and so to its child too. This
// idle member of the group gets just those, and passes their numbers on.
[[noreturn]] void watch_group_signals(const sigset_t& awaited, int pipe) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME,
          "signal-watcher");  // Or "pkill countercheck" would look like one for the group.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (stream != pipe) ::close(stream);
  }
  for (;;) {
    const auto signal = static_cast<signed char>(::sigwaitinfo(&awaited, nullptr));
    if (signal > 0 && ::write(pipe, &signal, 1) < 0) ::_exit(0);
  }
}

}  // namespace

PrivateFolder::PrivateFolder() {
  const std::string parent(environment("TMPDIR").empty() ? "/tmp" : environment("TMPDIR"));
  path_ = absolute_path(parent) + "/countercheck-XXXXXX";
  if (::mkdtemp(path_.data()) == nullptr) fail_on_file("make a folder in", parent, errno);
}

PrivateFolder::~PrivateFolder() {
  std::error_code ignored;
  if (!kept_) std::filesystem::remove_all(path_, ignored);
}

std::string PrivateFolder::add(const std::string& name, std::string_view text) {
  std::string path = path_in(path_, name);
  write_file(path, text);
  return path;
}

ProcessRunner::ProcessRunner() {
  sigemptyset(&awaited_);
  for (const int signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGCHLD || action.sa_handler != SIG_IGN) {
      sigaddset(&awaited_, signal);  // As under nohup.
    }
  }
  std::signal(SIGCHLD, SIG_DFL);
  ::sigprocmask(SIG_BLOCK, &awaited_, &mask_before_);
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) fail_on_file("start", "rocprofv3", errno);
  watcher_ = ::fork();
  if (watcher_ == 0) watch_group_signals(awaited_, ends[1]);
  ::close(ends[1]);
  from_watcher_ = ends[0];
}

ProcessRunner::~ProcessRunner() {
  ::close(from_watcher_);
  if (watcher_ < 0) return;
  ::kill(watcher_, SIGKILL);
  ::waitpid(watcher_, nullptr, 0);
}

bool ProcessRunner::has_reached_group(int signal) const {
  constexpr int patience_ms = 200;
  pollfd wanted{from_watcher_, POLLIN, 0};
  for (signed char seen = 0;
       ::poll(&wanted, 1, patience_ms) > 0 && ::read(from_watcher_, &seen, 1) == 1;) {
    if (seen == signal) return true;
  }
  return false;
}

void ProcessRunner::take_note_of(int signal) {
  if (signal == SIGHUP || signal == SIGINT || signal == SIGQUIT || signal == SIGTERM) {
    ending_signal_ = signal;
  }
}

int ProcessRunner::run(const std::vector<std::string>& command) {
  const timespec no_wait{};
  for (int signal = 0; (signal = ::sigtimedwait(&awaited_, nullptr, &no_wait)) > 0;) {
    if (signal != SIGCHLD) has_reached_group(signal);
    take_note_of(signal);
  }
  if (ending_signal_ != 0) return W_EXITCODE(0, ending_signal_);
  const pid_t child = ::fork();
  if (child == 0) exec_child(command, mask_before_);
  if (child < 0) fail_on_file("start", command[0], errno);
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    const int signal = ::sigwaitinfo(&awaited_, nullptr);
    if (signal <= 0 || signal == SIGCHLD) continue;
    take_note_of(signal);
    // A second signal can hang the profiler.
    if (!has_reached_group(signal) || ::getpgid(child) != ::getpgrp()) ::kill(child, signal);
  }
  return status;
}

int exit_like_child(int wait_status) {
  if (!WIFSIGNALED(wait_status)) return WEXITSTATUS(wait_status);
  const int signal = WTERMSIG(wait_status);
  const rlimit no_core{0, 0};  // It would replace the program's own.
  ::setrlimit(RLIMIT_CORE, &no_core);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
  return 128 + signal;
}

std::string shell_line(const std::vector<std::string>& command) {
  std::vector<std::string> words;
  for (const std::string& word : command) {
    const auto is_plain = [](char c) {
      return is_name_character(c) || contains("-+./:=,@%", {&c, 1});
    };
    const bool needs_escapes = printable(word) != word;
    std::string& quoted = words.emplace_back();
    for (const char c : word) {
      quoted += c == '\''                    ? (needs_escapes ? "\\'" : "'\\''")
                : c == '\\' && needs_escapes ? "\\\\"
                                             : std::string(1, c);
    }
    if (word.empty() || !std::all_of(word.begin(), word.end(), is_plain)) {
      quoted = (needs_escapes ? "$'" : "'") + printable(quoted) + "'";
    }
  }
  return join(words, " ");
}

}  // namespace countercheck::cli
