#include "support/writing.hpp"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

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

/// Makes the signals that would end the program wait, so that it can clean up first. Only the
/// program writes files, and it has one thread.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    ::sigemptyset(&held);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ}) ::sigaddset(&held, number);
    ::sigprocmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { ::sigprocmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // A signal that the caller was holding already is the caller's to answer.
  void stop_if_asked(const std::string& path) const {
    sigset_t pending;
    ::sigpending(&pending);
    for (const int number : {SIGINT, SIGTERM}) {
      if (::sigismember(&pending, number) == 1 && ::sigismember(&before_, number) == 0) {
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

bool can_stand_in(const Descriptor& fresh, const std::string& target, const struct stat& old) {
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

}  // namespace

void refuse_to_overwrite(const std::string& path, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (is_regular_file(path) && is_same_file(path, input)) {
      throw Error(
          fmt::format("'{}' is an input of this command: write to another file", printable(path)));
    }
  }
}

void write_file(const std::string& path, const std::function<void(const Sink&)>& write,
                const WriteGuard& guard) {
  refuse_to_overwrite(path, guard.inputs);
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (guard.old_text && !(exists && S_ISREG(old.st_mode))) {
    throw Error(fmt::format("cannot write '{}': it is no regular file", printable(path)));
  }
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe cannot be replaced.
    const Descriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
    return write([&](std::string_view text) { device.write(text); });
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) fail_on_file("write", path, errno);

  const std::string target = exists ? real_path(path) : path;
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
  const bool can_replace = !exists || can_stand_in(fresh, target, old);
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
