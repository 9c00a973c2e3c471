#pragma once

#include <streambuf>
#include <string>

#include "base/byte_source.hpp"

namespace countercheck {

/// The profiler's JSON as a parser takes it: it writes NaN and Infinity as bare words, which become
/// null.
class JsonText : public std::streambuf {
 public:
  explicit JsonText(ByteSource bytes) : bytes_(std::move(bytes)) {}

  bool is_at_end() const { return is_at_end_; }

 private:
  int_type underflow() override;
  void add(char c);

  ByteSource bytes_;
  std::string raw_;
  std::string text_;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
  bool is_in_bare_word_ = false;
  bool has_minus_ = false;  // It waits for what follows.
  bool is_at_end_ = false;
};

}  // namespace countercheck
