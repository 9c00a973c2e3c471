#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace countercheck::cli {

/// Declares one command's options to CLI11, which is slow to compile and so stays in one source
/// file. The values must outlive the parse.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(app) {}

  void flag(const char* name, bool& value, const char* help);

  /// The last one counts.
  void text(const char* name, std::string& value, const char* value_name, const char* help);

  /// Takes one value each time, or it would swallow the file names after it.
  void repeatable(const char* name, std::vector<std::string>& values, const char* value_name,
                  const char* help);

  /// Takes all words up to the next option.
  void several(const char* name, std::vector<std::string>& values, const char* value_name,
               const char* help);
  /// The same, but each use of the option is a group of its own.
  void groups(const char* name, std::vector<std::vector<std::string>>& values,
              const char* value_name, const char* help);

  /// The words that are no options, and all after "--".
  void arguments(const char* name, std::vector<std::string>& values, const char* help);

  template <typename Value, typename Choice>
  void choice(const char* name, Value& value, std::vector<std::pair<std::string, Choice>> choices,
              const char* help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& one : choices) words.push_back(one.first);
    choice_by_index(
        name, words, [&value, choices](std::size_t index) { value = choices[index].second; }, help);
  }

  void choice_by_index(const char* name, const std::vector<std::string>& words,
                       const std::function<void(std::size_t)>& choose, const char* help);

  /// Makes it wrong usage to give `name` with one of the others, which are declared already.
  void excludes(const char* name, std::initializer_list<const char*> others);

  /// For a command that starts a program: unknown options, and all words after "--".
  void pass_on(std::vector<std::string>& options, std::vector<std::string>& command,
               const char* footer);

  /// Hands out what the parse left, and the words after "--".
  void take_rest(const std::vector<std::string>& after_dashes);

 private:
  CLI::App& app_;
  std::vector<std::string>* unknown_options_ = nullptr;
  std::vector<std::string>* after_dashes_ = nullptr;
};

}  // namespace countercheck::cli
