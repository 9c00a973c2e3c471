#include "project/fix/writing.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {
namespace {

class Descriptor {
 public:
  Descriptor(int number, const std::string& path) : number_(number), path_(path) {
    check(number >= 0);
  }
  ~Descriptor() { ::close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  void check(bool has_succeeded) const {
    if (!has_succeeded) fail_on_file("write", path_, errno);
  }

  void write(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = ::write(number_, text.data(), text.size());
      check(written >= 0 || errno == EINTR);
      if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
    }
  }

 private:
  int number_;
  const std::string& path_;
};

constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};

bool is_ignored(int signal) {
  struct sigaction action {};
  return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// Makes the signals that would end the program wait, so that it can clean up first. Only the
/// program writes files, and it has one thread.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    ::sigemptyset(&held);
    for (const int number : ending_signals) ::sigaddset(&held, number);
    ::sigprocmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { ::sigprocmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // A signal that the caller was holding already is the caller's to answer, and one that it
  // ignores, as under nohup, is no request.
  void stop_if_asked(const std::string& path) const {
    sigset_t pending;
    ::sigpending(&pending);
    for (const int number : ending_signals) {
      if (::sigismember(&pending, number) == 1 && ::sigismember(&before_, number) == 0 &&
          !is_ignored(number)) {
        fail_on_file("write", path, EINTR);
      }
    }
  }

 private:
  sigset_t before_{};
};

struct TemporaryName {
  std::string path;
  ~TemporaryName() { ::unlink(path.c_str()); }
};

// Extended attributes hold the access lists too.
bool copy_attributes(const std::string& from, int to) {
  constexpr std::size_t most_bytes = 65536;  // Linux's limit, for the names and for one value.
  std::string attributes(most_bytes, '\0');
  std::string value(most_bytes, '\0');
  const ssize_t length = ::listxattr(from.c_str(), attributes.data(), attributes.size());
  if (length < 0) return errno == ENOTSUP;
  ::fremovexattr(to, "system.posix_acl_access");  // The folder may have handed one down.
  for (const auto name : split({attributes.data(), static_cast<std::size_t>(length)}, {"\0", 1})) {
    const ssize_t size = ::getxattr(from.c_str(), name.data(), value.data(), value.size());
    const bool is_copied = size >= 0 && ::fsetxattr(to, name.data(), value.data(),
                                                    static_cast<std::size_t>(size), 0) == 0;
    if (!is_copied && !starts_with(name, "security.")) {
      return false;  // Those the system sets itself.
    }
  }
  return true;
}

// Gives the fresh file all that belongs to the old one. False if that cannot be done.
bool make_alike(const Descriptor& fresh, const std::string& target, const struct stat& old) {
  return old.st_nlink == 1 && ::fchown(fresh.number(), old.st_uid, old.st_gid) == 0 &&
         copy_attributes(target, fresh.number()) &&
         ::fchmod(fresh.number(), old.st_mode & 07777U) == 0;
}

// The room is claimed first, so that a full disk leaves the old text whole.
void copy_over(const Descriptor& fresh, const std::string& path) {
  const Descriptor old(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
  const off_t size = ::lseek(fresh.number(), 0, SEEK_CUR);
  old.check(size == 0 || ::fallocate(old.number(), FALLOC_FL_KEEP_SIZE, 0, size) == 0 ||
            errno == EOPNOTSUPP);
  for (off_t done = 0; done < size;) {
    old.check(
        ::sendfile(old.number(), fresh.number(), &done, static_cast<std::size_t>(size - done)) > 0);
  }
  old.check(::ftruncate(old.number(), size) == 0 && ::fsync(old.number()) == 0);
}

// Replacing the file behind /dev/stdout or /dev/fd/3 would lose a job's whole log.
std::optional<int> descriptor_writing_to(const std::string& path, const struct stat& file) {
  constexpr int last_of_a_shell = 9;
  const bool may_name_one = starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
  for (int number = STDOUT_FILENO; number <= (may_name_one ? last_of_a_shell : STDERR_FILENO);
       ++number) {
    struct stat opened {};
    if (::fstat(number, &opened) == 0 && opened.st_dev == file.st_dev &&
        opened.st_ino == file.st_ino) {
      return number;
    }
  }
  return std::nullopt;
}

// Also where the last link leads to a file that does not exist yet.
std::string end_of_links(std::string path) {
  constexpr int most_links = 40;  // As in Linux.
  for (int links = 0; is_link(path); ++links) {
    if (links == most_links) fail_on_file("write", path, ELOOP);
    path = path_in(parent_folder(path), std::filesystem::read_symlink(path));
  }
  return path;
}

}  // namespace

void require_writable(const std::string& path, const std::vector<std::string>& inputs) {
  if (!is_regular_file(path)) return;
  for (const std::string& input : inputs) {
    if (is_same_file(path, input == "-" ? "/dev/stdin" : input)) {
      throw Error(
          fmt::format("'{}' is an input of this command: write to another file", printable(path)));
    }
  }
  if (::access(path.c_str(), W_OK) != 0) fail_on_file("write", path, errno);
}

void write_file(const std::string& path, const std::function<void(const Sink&)>& write,
                const WriteGuard& guard) {
  require_writable(path, guard.inputs);
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (guard.old_text && !(exists && S_ISREG(old.st_mode))) {
    throw Error(fmt::format("cannot write '{}': it is no regular file", printable(path)));
  }
  const auto redirected =
      exists && !guard.old_text ? descriptor_writing_to(path, old) : std::nullopt;
  if (redirected || (exists && !S_ISREG(old.st_mode))) {  // A device or a pipe cannot be replaced.
    const Descriptor stream(
        redirected ? ::dup(*redirected) : ::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
    return write([&](std::string_view text) { stream.write(text); });
  }

  const std::string target = end_of_links(path);
  if (exists && ::access(parent_folder(target).c_str(), W_OK) != 0) {
    throw Error(fmt::format("cannot write '{}' safely: no file can be made in its folder",
                            printable(path)));
  }
  const HeldSignals held;
  const std::string name =
      fmt::format("{}/.countercheck-{}-{}.tmp", parent_folder(target), ::getpid(),
                  std::chrono::steady_clock::now().time_since_epoch().count());
  const Descriptor fresh(
      ::open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666), path);
  const TemporaryName temporary{name};
  write([&](std::string_view text) {
    held.stop_if_asked(path);
    fresh.write(text);
  });
  const bool can_replace = !exists || make_alike(fresh, target, old);
  fresh.check(::fsync(fresh.number()) == 0);
  if (guard.old_text && read_file(path) != *guard.old_text) {
    throw Error(
        fmt::format("'{}' was changed meanwhile, so it is left as it is: run the command again",
                    printable(path)));
  }
  if (!can_replace) return copy_over(fresh, path);
  fresh.check(::rename(name.c_str(), target.c_str()) == 0);
}

void write_file(const std::string& path, std::string_view text, const WriteGuard& guard) {
  write_file(
      path, [&](const Sink& sink) { sink(text); }, guard);
}

}  // namespace countercheck
