#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// Finds the name that a misspelt word most likely means. The names must outlive it.
class Suggester {
 public:
  explicit Suggester(const std::vector<std::string_view>& names);

  /// The nearest name, ignoring case, or nothing if none is near. Of equals, the first wins.
  std::string_view nearest(std::string_view word, std::string_view excluded = {});

 private:
  struct Candidate {
    std::string_view name;
    std::string folded;
  };

  std::vector<Candidate> candidates_;
  // Thousands of typos among thousands of names would take minutes: suggestions stop instead.
  std::int64_t work_left_ = 200'000'000;
};

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& names);

/// "did you mean 'word'?"
std::string did_you_mean(std::string_view word);

}  // namespace countercheck
