#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/source.hpp"

// The protocol's framing and positions, which count from 0 in UTF-16 units.

namespace countercheck {

class MessageReader {
 public:
  explicit MessageReader(int descriptor) : descriptor_(descriptor) {}

  /// The next message's body; nothing at the end of the input. It passes over junk between
  /// messages, and throws Error if the junk does not end.
  std::optional<std::string> next();

  /// Whether input is waiting, or comes within this time.
  bool has_more(int milliseconds) const;

 private:
  bool refill();
  std::optional<std::string> read_line(std::size_t& passed);

  int descriptor_;
  std::string buffer_;
  std::size_t start_ = 0;
};

std::string frame(std::string_view body);

/// A position beyond a line or the text stands for its end.
std::uint32_t offset_of(const Source& source, std::uint64_t line, std::uint64_t character);

struct ProtocolPosition {
  std::uint32_t line;
  std::uint32_t character;
};

ProtocolPosition protocol_position(const Source& source, std::uint32_t offset);

}  // namespace countercheck
