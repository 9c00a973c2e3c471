// Every file that countercheck writes goes through here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/sink.hpp"

namespace countercheck {

/// What a write must not destroy.
struct WriteGuard {
  std::vector<std::string> inputs{};  ///< The files that the command has read.
  /// What the file held when it was read, where the new text is made from that.
  std::optional<std::string_view> old_text{};
};

/// Throws Error if `path` is read-only or one of the `inputs`, among which "-" is standard input.
/// `write_file` does too; this is for failing before anything is done.
void require_writable(const std::string& path, const std::vector<std::string>& inputs);

/// Replaces or creates a file, following symbolic links. It keeps the file's mode, owner, group,
/// attributes and other names. On failure it throws Error, and the original is whole, unless the
/// disk itself fails while a file is rewritten in place. No temporary file stays, even after a
/// signal. A file that the shell has opened for us, as behind /dev/stdout, is only added to.
void write_file(const std::string& path, const std::function<void(const Sink&)>& write,
                const WriteGuard& guard = {});
void write_file(const std::string& path, std::string_view text, const WriteGuard& guard = {});

}  // namespace countercheck
