#include "project/git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

bool is_in_repository(std::string folder) {
  for (;; folder = parent_folder(folder)) {
    const std::string marker = path_in(folder, ".git");
    if (is_folder(marker) || is_file(marker)) return true;
    if (folder == parent_folder(folder)) return false;
  }
}

// A hook has GIT_DIR and its like, which would lead to another repository.
std::vector<char*> environment_for_git() {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!is_one_of(text.substr(0, text.find('=')),
                   {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})) {
      kept.push_back(*variable);
    }
  }
  kept.push_back(nullptr);
  return kept;
}

// Empty if it cannot be started.
std::string output_of_program(std::vector<std::string> words) {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) return {};
  const File output(::fdopen(ends[0], "r"));
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                     environment_for_git().data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (failure != 0) return {};
  std::string text;
  for (int c = 0; output && (c = std::fgetc(output.get())) != EOF;) {
    text.push_back(static_cast<char>(c));
  }
  while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return text;
}

}  // namespace

std::set<std::string> ignored_by_git(const std::string& folder) {
  const std::string absolute = absolute_path(folder);
  if (!is_in_repository(absolute)) return {};
  // A repository's settings could name a program as its monitor, and a check runs nothing of the
  // user's.
  const std::string listed =
      output_of_program({"git", "-C", absolute, "-c", "core.fsmonitor=false", "ls-files", "-z",
                         "--others", "--ignored", "--exclude-standard", "--directory"});
  std::set<std::string> paths;
  for (auto path : split(listed, {"\0", 1})) {
    if (ends_with(path, "/")) path.remove_suffix(1);
    paths.emplace(path);
  }
  return paths;
}

}  // namespace countercheck
