#include "process.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "environment.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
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

int run_process(const std::vector<std::string>& command) {
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (const int signal :
       {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU}) {
    sigaddset(&awaited, signal);
  }
  std::signal(SIGCHLD, SIG_DFL);
  ::sigprocmask(SIG_BLOCK, &awaited, &before);
  const pid_t child = ::fork();
  if (child == 0) exec_child(command, before);
  if (child < 0) fail_on_file("start", command[0], errno);
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t sender;
    const int signal = ::sigwaitinfo(&awaited, &sender);
    // A terminal signals the child itself, and a second signal can hang the profiler.
    if (signal > 0 && signal != SIGCHLD && sender.si_code != SI_KERNEL) ::kill(child, signal);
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
