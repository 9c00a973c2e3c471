#include "jobs/shell/follow.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "jobs/shell/builtins.hpp"
#include "jobs/shell/shell_state.hpp"
#include "jobs/shell/string_operations.hpp"

namespace countercheck {

namespace {

constexpr int deepest_nesting = 200;
constexpr std::size_t most_turns = 256;

class Follower {
 public:
  Follower(const Source& source, const std::function<void(const ExpandedCommand&)>& on_command)
      : text_{source.text}, on_command_(on_command) {
    const std::string path = absolute_path(source.name);
    for (const char* name : {"0", "BASH_SOURCE"}) state_.set(name, value_of({made_at({}, path)}));
    for (const char* name : {"SLURM_SUBMIT_DIR", "PBS_O_WORKDIR"}) {
      state_.set(name, value_of({made_at({}, parent_folder(path))}));
    }
  }

  void run_script(const ShellScript& script) {
    for (const ShellNode& node : script.nodes) {
      run(node);
      state_.flow = Flow::On;  // What stands after an 'exit' is still worth checking.
    }
  }

  // Another file may call them.
  void run_uncalled_functions() {
    for (auto& [name, function] : Functions(functions_)) {
      if (!functions_[name].is_called) {
        state_.apart([&, own = name] { call(functions_[own], nullptr); });
      }
    }
  }

 private:
  struct Function {
    const ShellList* body;
    ShellText text;
    bool is_called = false;
    bool is_running = false;
  };
  using Functions = std::map<std::string, Function, std::less<>>;

  struct NestedScript {
    Argument text;
    ShellScript script{};
  };

  Status run(const ShellList& list) {
    Status status;
    for (auto node = list.begin(); node != list.end() && state_.flow == Flow::On; ++node) {
      status = run(*node);
    }
    return status;
  }

  Status run(const ShellNode& node) {
    if (state_.work_left == 0 || depth_ == deepest_nesting) return {};
    ++depth_;
    Status status =
        node.kind == ShellNode::Kind::Simple ? run_simple(node.command) : run_compound(node);
    --depth_;
    if (node.is_negated && status.is_true) status.is_true = !*status.is_true;
    return status;
  }

  Status run_compound(const ShellNode& node) {
    using Kind = ShellNode::Kind;
    Status status;
    if (node.kind == Kind::And || node.kind == Kind::Or || node.kind == Kind::If) {
      status = run_choice(node);
    }
    if (node.kind == Kind::Pipeline) run_pipeline(node);
    if (node.kind == Kind::Case) {
      for_each_way(node.command,
                   [&](const ExpandedCommand& word) { run_case(node, word.arguments); });
    }
    if (node.kind == Kind::For) {
      for_each_way(node.command,
                   [&](const ExpandedCommand& words) { run_for(node, words.arguments); });
    }
    if (node.kind == Kind::Loop) {
      run_loop([&] {
        for (const ShellList& part : node.parts) run(part);
      });
    }
    if (node.kind == Kind::Group) status = run(node.parts[0]);
    if (node.kind == Kind::Subshell) state_.apart([&] { run(node.parts[0]); });
    if (node.kind == Kind::Function) {
      functions_[std::string(node.name)] = {&node.parts.front(), text_};
    }
    if (node.command.outputs.empty()) return status;
    Expander expander(text_, state_.now);
    ExpandedCommand writer = expand(node.command, expander);
    writer.arguments.clear();
    tell(writer);
    return status;
  }

  // Each value that the condition may have goes its own way.
  Status run_choice(const ShellNode& node) {
    std::vector<Status> statuses;
    const auto read_condition = [&](Expander& expander) {
      for (const ShellNode& part : node.parts[0]) {
        const std::vector<ShellWord>& words = part.command.words;
        if (!words.empty() && is_test(slice(text_.text, words.front().span))) {
          expander.arguments_of(words);
        }
      }
    };
    state_.for_each_way(text_, read_condition,
                        [&] { statuses.push_back(run_arms_of_choice(node)); });
    return statuses.size() == 1 ? statuses.front() : Status();
  }

  Status run_arms_of_choice(const ShellNode& node) {
    ShellState::Arms arms{2, {}, run(node.parts[0]), {}};
    if (state_.flow != Flow::On) return {};
    add_names_in(node.parts[0], arms.tested);
    // The first arm is parts[1], which after '||' runs if the condition fails.
    if (arms.status.is_true) {
      arms.taken = *arms.status.is_true == (node.kind == ShellNode::Kind::Or) ? 1 : 0;
    }
    Status status = arms.status;
    state_.branch(arms, [&](std::uint32_t arm) {
      if (arm + 1 == node.parts.size()) return;
      const Status own = run(node.parts[arm + 1]);
      if (arm == arms.taken) status = {own.is_true, own.is_sure && status.is_sure, own.is_opaque};
    });
    return status;
  }

  void run_case(const ShellNode& node, const std::vector<Argument>& words) {
    const Argument subject = joined(words, {});
    const auto count = static_cast<std::uint32_t>(node.parts.size());
    ShellState::Arms arms{count + 1, {}, {{}, !subject.is_default}, {}};
    add_names_in(node.command.words, arms.tested);
    bool is_decided = is_known(subject.text);
    for (std::uint32_t arm = 0; arm < count; ++arm) {
      for (const ShellWord& word : node.patterns[arm]) {
        const std::string pattern = Expander(text_, state_.now).text_of(word).text;
        if (pattern == "*") arms.count = count;
        is_decided &= is_known(pattern);
        if (is_decided && !arms.taken && matches_shell_pattern(subject.text, pattern)) {
          arms.taken = arm;
        }
      }
    }
    if (is_decided && !arms.taken) arms.taken = count;
    state_.branch(arms, [&](std::uint32_t arm) {
      if (arm < count) run(node.parts[arm]);
    });
  }

  void run_for(const ShellNode& node, const std::vector<Argument>& items) {
    for (std::size_t i = 0; i < items.size() && i <= most_turns; ++i) {
      const bool is_one =
          i < most_turns && !items[i].may_be_several && !has_wildcard(items[i].text);
      const auto turn = [&] {
        state_.set(node.name, is_one ? value_of({items[i]}) : Value());
        run(node.parts[0]);
      };
      if (!is_one) {
        run_loop(turn);
        continue;
      }
      const Flow left_by = state_.repeat(turn);
      if (left_by > Flow::Break) state_.flow = left_by;
      if (left_by > Flow::Continue) return;
    }
  }

  // For any number of turns, even none. What a turn may change is unknown in all of them.
  void run_loop(const std::function<void()>& turn) {
    const auto run_turn = [&] {
      const Variables before = state_.now.variables;
      state_.repeat(turn);
      forget_changes(state_.now.variables, before);
    };
    state_.branch({2, {}, {}, {}}, [&](std::uint32_t arm) {
      if (arm == 0) return;
      --state_.branches;
      const bool was_trying = std::exchange(is_only_trying_, true);
      run_turn();
      is_only_trying_ = was_trying;
      if (!was_trying) run_turn();
      ++state_.branches;
    });
  }

  void run_pipeline(const ShellNode& node) {
    for (const ShellList& part : node.parts) {
      if (&part == &node.parts.back()) {
        state_.apart([&] { run(part); });
      } else {
        piped_ = output_of(part);
      }
    }
    piped_.reset();
  }

  Argument output_of(const ShellList& list) {
    std::optional<Argument> outer = std::exchange(output_, Argument());
    const int outer_forks = std::exchange(forks_at_capture_, state_.forks);
    state_.apart([&] { run(list); });
    forks_at_capture_ = outer_forks;
    return std::exchange(output_, std::move(outer)).value_or(Argument());
  }

  void run_substitutions(const ShellWord& word) {
    for (const WordPart& part : word.parts) {
      if (part.parameter) run_substitutions(part.parameter->operand);
      if (!part.commands) continue;
      const Argument text = output_of(*part.commands);
      state_.now.printed[part.commands.get()] =
          part_of(text, 0, text.text.find_last_not_of('\n') + 1);
    }
  }

  ExpandedCommand expand(const ShellCommand& command, Expander& expander) {
    ExpandedCommand expanded{text_.in_file(command.span), expander.arguments_of(command.words),
                             piped_};
    if (command.input) expanded.input = expander.text_of(*command.input);
    for (const Redirection& output : command.outputs) {
      expanded.outputs.push_back(
          {expander.text_of(output.file), output.appends, output.is_of_standard_output});
    }
    const auto is_profiler = [](const Argument& word) {
      return is_one_of(program_of(word), {"rocprofv3", "countercheck"});
    };
    if (std::any_of(expanded.arguments.begin(), expanded.arguments.end(), is_profiler)) {
      expanded.rocm_module = joined(expander.value_of_variable(module_variable).items, {}).text;
    }
    return expanded;
  }

  void for_each_way(const ShellCommand& command, const std::function<void(ExpandedCommand)>& act) {
    for (const ShellWord& word : command.words) run_substitutions(word);
    if (command.input) run_substitutions(*command.input);
    state_.for_each_way(
        text_, [&](Expander& expander) { expand(command, expander); },
        [&] {
          Expander expander(text_, state_.now);
          act(expand(command, expander));
        });
  }

  void assign(const Assignment& assignment) {
    for (const auto& [key, word] : assignment.items) run_substitutions(word);
    state_.for_each_way(
        text_, [&](Expander& expander) { expander.assigned_by(assignment); },
        [&] { state_.set(assignment.name, Expander(text_, state_.now).assigned_by(assignment)); });
  }

  // As in ': "${NAMES:=SQ_WAVES}"'.
  void assign_defaults(const ShellCommand& command) {
    for (const ShellWord& word : command.words) {
      for (const WordPart& part : word.parts) {
        if (part.parameter && ends_with(part.parameter->operation, "=")) {
          assign({part.parameter->name, {{{}, {part.span, {part}}}}});
        }
      }
    }
  }

  void declare(const ShellCommand& command) {
    const std::string_view program = slice(text_.text, command.words.front().span);
    std::string options;
    const auto note_name = [&](std::string_view name) {
      if (program == "export" || contains(options, "x")) exported_.emplace(name);
      if (locals_.empty() || is_one_of(program, {"export", "readonly"}) || contains(options, "g")) {
        return false;
      }
      return locals_.back()
          .try_emplace(std::string(name), find_variable(state_.now.variables, name))
          .second;
    };
    for (auto word = command.words.begin() + 1; word != command.words.end(); ++word) {
      const std::string_view written = slice(text_.text, word->span);
      if (starts_with(written, "-")) {
        options += written;
      } else if (!std::all_of(written.begin(), written.end(), is_name_character)) {
        for (const auto name : split(written, "\"'=")) state_.set(name, {});
      } else if (note_name(written)) {
        state_.set(written, value_of({}));
      }
    }
    for (const Assignment& assignment : command.assignments) {
      note_name(assignment.name);
      assign(assignment);
      // The other options change what a value means: -n, -u, -i.
      if (options.find_first_not_of("-aAgrx") != std::string::npos) state_.set(assignment.name, {});
    }
  }

  Status run_simple(const ShellCommand& command) {
    state_.spend(1);
    for (const auto name : command.changed_names) {
      // A length, as in ${#NAMES[@]}, changes no array.
      if (find_variable(state_.now.variables, name)->front().items.size() < 2) state_.set(name, {});
    }
    assign_defaults(command);
    if (!command.words.empty() && is_declaration(slice(text_.text, command.words.front().span))) {
      declare(command);
      return {};
    }
    if (command.words.empty()) {
      for (const Assignment& assignment : command.assignments) assign(assignment);
      if (command.outputs.empty()) return {};
    }
    std::vector<Status> statuses;
    for_each_way(command, [&](ExpandedCommand expanded) {
      statuses.push_back(run_with_own_variables(command, expanded));
    });
    return statuses.size() == 1 ? statuses.front() : Status();
  }

  // Assignments before a command are for that command alone.
  Status run_with_own_variables(const ShellCommand& command, ExpandedCommand& expanded) {
    Variables outer;
    for (const Assignment& assignment :
         command.words.empty() ? std::vector<Assignment>() : command.assignments) {
      outer.try_emplace(std::string(assignment.name),
                        find_variable(state_.now.variables, assignment.name));
      exported_.emplace(assignment.name);
      assign(assignment);
    }
    const Status status = execute(expanded);
    for (auto& [name, variable] : outer) state_.now.variables[name] = variable;
    return status;
  }

  void tell(ExpandedCommand& command) {
    command.is_in_branch = state_.branches > 0;
    command.is_unreached = state_.now.is_in_unreached_arm;
    if (!is_only_trying_) on_command_(command);
  }

  void capture(const ExpandedCommand& command) {
    const auto takes_it = [](const ExpandedCommand::Output& output) {
      return output.has_printed_text;
    };
    if (!output_ || command.is_unreached ||
        std::any_of(command.outputs.begin(), command.outputs.end(), takes_it)) {
      return;
    }
    append(*output_, command.printed && state_.forks == forks_at_capture_
                         ? *command.printed
                         : unknown_at(command.span));
  }

  Status execute(ExpandedCommand& command) {
    const std::vector<Argument>& words = command.arguments;
    const std::string program = words.empty() ? "" : words.front().text;
    if (const auto function = functions_.find(program);
        function != functions_.end() && !function->second.is_running) {
      call(function->second, &words);
      command.arguments.clear();
      if (!command.outputs.empty()) tell(command);
      return {};
    }
    Expander expander(text_, state_.now);
    command.printed = printed_by(command);
    if (const Value& folder = expander.value_of_variable(folder_variable);
        program == "pwd" && folder.is_known && starts_with(folder.items.front().text, "/")) {
      command.printed = folder.items.front();
    }
    tell(command);
    capture(command);
    if (words.empty()) return {};
    if (is_test(program)) return status_of_test(words);
    for (auto& [name, value] : changes_by(command, state_.now.variables, expander)) {
      state_.set(name, std::move(value));
    }
    if (program == "eval") run_text(joined({words.begin() + 1, words.end()}, command.span));
    if (std::optional<Argument> script = nested_script_of(command)) {
      run_in_new_shell(std::move(*script));
    }
    for (const auto& [name, flow] : {std::pair{"continue", Flow::Continue},
                                     {"break", Flow::Break},
                                     {"return", Flow::Return},
                                     {"exit", Flow::Exit}}) {
      if (program == name) state_.flow = flow;
    }
    if (is_one_of(program, {"cd", "true", "false"})) {
      return {program != "false", !words.front().is_default};
    }
    return {};
  }

  // Without `words`, its arguments are the caller's.
  void call(Function& function, const std::vector<Argument>* words) {
    function.is_called |= !state_.now.is_in_unreached_arm && !is_only_trying_;
    function.is_running = true;
    locals_.push_back({{std::string(arguments_variable),
                        find_variable(state_.now.variables, arguments_variable)}});
    const ShellText caller = std::exchange(text_, function.text);
    const ShellList& body = *function.body;
    const Flow left_by = state_.repeat([&] {
      state_.set(arguments_variable, words != nullptr ? value_of({words->begin() + 1, words->end()})
                                                      : value_from_caller());
      run(body);
    });
    if (left_by == Flow::Exit) state_.flow = left_by;
    text_ = caller;
    for (auto& [name, variable] : locals_.back()) state_.now.variables[name] = variable;
    locals_.pop_back();
    function.is_running = false;
  }

  void run_text(Argument text) {
    state_.spend(text.text.size());
    if (state_.work_left == 0) return;
    NestedScript& nested = nested_.emplace_back(NestedScript{std::move(text)});
    nested.script = parse_shell(nested.text.text);
    const ShellText outer = std::exchange(text_, {nested.text.text, &nested.text});
    run(nested.script.nodes);
    text_ = outer;
  }

  void run_in_new_shell(Argument text) {
    piped_.reset();
    state_.apart([&] {
      Variables& variables = state_.now.variables;
      for (auto one = variables.begin(); one != variables.end();) {
        one = exported_.count(one->first) > 0 ? std::next(one) : variables.erase(one);
      }
      run_text(std::move(text));
    });
  }

  ShellText text_;
  const std::function<void(const ExpandedCommand&)>& on_command_;
  ShellState state_;
  Functions functions_;
  std::vector<Variables> locals_;  // For each call, what its local names were before.
  std::set<std::string> exported_{std::string(module_variable)};
  std::deque<NestedScript> nested_;  // Functions may point into them.
  std::optional<Argument> piped_;
  std::optional<Argument> output_;  // Within $(...) or before '|'.
  int forks_at_capture_ = 0;
  int depth_ = 0;
  bool is_only_trying_ = false;  // To see what a loop's turn changes.
};

}  // namespace

void follow_script(const ShellScript& script, const Source& source,
                   const std::function<void(const ExpandedCommand&)>& on_command) {
  Follower follower(source, on_command);
  follower.run_script(script);
  follower.run_uncalled_functions();
}

}  // namespace countercheck
