#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "check/config/target_options.hpp"
#include "check/query.hpp"

namespace countercheck::testing {

/// A definition file with these entries under 'counters:'.
std::string file_of(const std::string& counters);

/// One entry. `body` is its definition's keys, with "; " between them.
std::string counter(const std::string& name, const std::string& body,
                    const std::string& architectures = "gfx942");
std::string derived(const std::string& name, const std::string& formula,
                    const std::string& architectures = "gfx942");

/// A file whose only counter, T, has this formula on gfx942.
std::string formula_file(const std::string& formula);

/// A target from options such as "arch=gfx942 rocm=7.0". An unknown option fails the test.
Target target_of(const std::string& options);

Settings settings_of(const std::string& options = {});

/// A counter or a formula on the only architecture of those options.
ResolvedQuery query_of(const std::string& text, const std::string& options);

Diagnostics diagnose(const std::string& text, const std::string& options = {});

/// The findings as "rule<marked text>", with "; " between them. A severity that is not the rule's
/// own stands before the rule, as in "error duplicate-counter<A>".
std::string findings(const std::string& text, const std::string& options = {});

/// The same for findings that point into `text`.
std::string marked(const Diagnostics& diagnostics, std::string_view text);

/// The message, notes and help of the only finding, a line each.
std::string wording(const std::string& text, const std::string& options = {});

/// All that a reader of the tree can see.
std::string described(const YamlNode& node);

/// The rows of a TSV file under the reference folder, without its header. The test fails if there
/// are none, so tag it "[.reference]": ctest runs those apart, and only where the folder exists.
std::vector<std::vector<std::string>> shared_rows(const std::string& path);
/// The same for any path.
std::vector<std::vector<std::string>> rows_in(const std::string& path);

/// The message of the Error that `action` throws.
template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// Seeded choices. Unlike the standard distributions, they are the same with every library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }

  std::string pick(const std::vector<std::string>& items) { return items[below(items.size())]; }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937 engine_;
};

/// A new folder, removed at the end of its scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::string path_;
};

}  // namespace countercheck::testing
