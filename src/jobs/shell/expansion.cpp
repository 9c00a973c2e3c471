#include "jobs/shell/expansion.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace countercheck {
namespace {

// Variables that repeat each other could grow without bound.
constexpr std::size_t max_expanded_bytes = std::size_t{4} << 20U;

/// Whether the blanks in a value part it into several arguments.
enum class Splitting : std::uint8_t { Off, On };

struct Variable {
  std::size_t assignments = 0;
  std::uint32_t assigned_at = 0;
  std::uint32_t sure_until = 0;
  std::vector<Argument> items;
};

/// Gathers the arguments that one word gives.
class Fields {
 public:
  Fields(std::vector<Argument>& arguments, Span site) : arguments_(arguments), site_(site) {}

  Argument& current() {
    if (!std::exchange(is_open_, true)) arguments_.push_back({{}, {}, site_});
    return arguments_.back();
  }

  void add(char c, std::uint32_t origin) {
    current().text.push_back(c);
    current().origins.push_back(origin);
  }

  void end_argument() { is_open_ = false; }

 private:
  std::vector<Argument>& arguments_;
  Span site_;
  bool is_open_ = false;
};

class Expander {
 public:
  Expander(const ShellScript& script, std::string_view text) : text_(text) {
    for (const ShellCommand& command : script.commands) {
      for (const Assignment& assignment : command.assignments) {
        ++variables_[assignment.name].assignments;
      }
    }
    for (const auto name : script.changed_names) variables_.erase(name);
  }

  ExpandedCommand run(const ShellCommand& command) {
    ExpandedCommand expanded{command.span, {}, {}, command.is_in_branch};
    for (const ShellWord& word : command.words) {
      expand_word(word, Splitting::On, expanded.arguments);
    }
    for (const ShellWord& word : command.outputs) {
      expand_word(word, Splitting::Off, expanded.outputs);
    }
    for (const Assignment& assignment : command.assignments) {
      const auto variable = variables_.find(assignment.name);
      if (variable == variables_.end() || variable->second.assignments != 1) continue;
      std::vector<Argument> items;
      const Splitting splitting = assignment.is_array ? Splitting::On : Splitting::Off;
      for (const ShellWord& word : assignment.values) expand_word(word, splitting, items);
      variable->second = {1, command.span.end, command.sure_until, std::move(items)};
    }
    if (!expanded.arguments.empty() &&
        is_one_of(expanded.arguments.front().text, {"source", "."})) {
      last_sourced_at_ = command.span.end;
    }
    return expanded;
  }

 private:
  const Variable* known_variable(const WordPart& part) const {
    if (part.kind != WordPart::Kind::Variable && part.kind != WordPart::Kind::Array) return nullptr;
    const auto found = variables_.find(slice(text_, part.span));
    if (found == variables_.end() || expanded_bytes_ > max_expanded_bytes) return nullptr;
    if (found->second.assigned_at < last_sourced_at_) return nullptr;
    return part.span.begin < found->second.sure_until ? &found->second : nullptr;
  }

  void add_value(const Variable& variable, const WordPart& part, Splitting splitting,
                 Fields& fields) {
    const bool splits = splitting == Splitting::On;
    for (const Argument& item : variable.items) {
      if (&item != &variable.items.front()) {
        if (part.kind != WordPart::Kind::Array) return;
        if (splits) {
          fields.end_argument();
        } else {
          fields.add(' ', part.span.begin);
        }
      }
      expanded_bytes_ += item.text.size() + 1;
      for (std::size_t i = 0; i < item.text.size(); ++i) {
        if (splits && part.quoting == Quoting::Bare && is_space(item.text[i])) {
          fields.end_argument();
        } else {
          fields.add(item.text[i], item.origins[i]);
        }
      }
    }
  }

  void expand_word(const ShellWord& word, Splitting splitting, std::vector<Argument>& arguments) {
    Fields fields(arguments, word.span);
    for (const WordPart& part : word.parts) {
      if (part.quoting == Quoting::Quoted && part.kind != WordPart::Kind::Array) fields.current();
      if (part.kind == WordPart::Kind::Text) {
        for (std::uint32_t at = part.span.begin; at < part.span.end; ++at) {
          fields.add(text_[at], at);
        }
      } else if (const Variable* variable = known_variable(part)) {
        add_value(*variable, part, splitting, fields);
      } else {
        fields.add(unknown_text, part.span.begin);
      }
    }
  }

  std::string_view text_;
  std::unordered_map<std::string_view, Variable> variables_;
  std::size_t expanded_bytes_ = 0;
  std::uint32_t last_sourced_at_ = 0;  // Another file may set any variable.
};

}  // namespace

Span origin_of(const Argument& argument, std::string_view part) {
  if (part.empty()) return argument.site;
  const auto first = argument.origins.begin() + (part.data() - argument.text.data());
  const auto last = first + static_cast<std::ptrdiff_t>(part.size());
  const auto is_gap = [](std::uint32_t a, std::uint32_t b) { return b != a + 1; };
  if (std::adjacent_find(first, last, is_gap) != last) return argument.site;
  return make_span(*first, *first + part.size());
}

std::vector<ExpandedCommand> expand_commands(const ShellScript& script, std::string_view text) {
  Expander expander(script, text);
  std::vector<ExpandedCommand> commands;
  commands.reserve(script.commands.size());
  for (const ShellCommand& command : script.commands) commands.push_back(expander.run(command));
  return commands;
}

}  // namespace countercheck
