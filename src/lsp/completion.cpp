#include <algorithm>
#include <deque>
#include <set>
#include <variant>

#include "base/text.hpp"
#include "base/yaml/rough_line.hpp"
#include "lsp/features.hpp"
#include "model/analysis/derivation.hpp"
#include "model/analysis/meaning.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/input/keys.hpp"

namespace countercheck {
namespace {

constexpr std::size_t most_completed_architectures = 32;
constexpr auto npos = std::string_view::npos;

class Completer {
 public:
  Completer(const Checked& checked, std::uint32_t offset)
      : checked_(checked),
        source_(*checked.file.source),
        offset_(offset),
        number_(position_of(source_, offset).line) {}

  std::vector<Completion> run() {
    const RoughLine here = parse_line(
        slice(source_.text, {std::min(line_span(source_, number_).begin, offset_), offset_}));
    if (contains(here.text, " #") || starts_with(here.text, "#")) return {};
    if (const auto* script = std::get_if<CounterList>(&checked_.input);
        script != nullptr &&
        (script->input->kind == InputKind::Script || script->input->kind == InputKind::Text)) {
      if (follows_pmc_option()) counters();
      return std::move(items_);
    }
    std::uint32_t owner = number_;
    while (here.key.empty() && --owner > 0) {
      const RoughLine above = line(owner);
      if (!above.is_blank && !above.key.empty() && above.indent < here.indent) break;
    }
    const auto* list = std::get_if<CounterList>(&checked_.input);
    const bool in_text_list = list != nullptr && list->input->kind == InputKind::TextList;
    if (in_text_list) owner = number_;
    const auto before =
        slice(source_.text, {owner > 0 ? line_span(source_, owner).begin : offset_, offset_});
    const auto key = owner == 0 ? "" : innermost_key(before, line(owner).key);
    if (list != nullptr) {
      if (key == "pmc" || key == "pmc_groups") counters();
      if (here.key.empty() && (in_text_list || key == "jobs")) {
        add("pmc", ItemKind::Property);
        if (!in_text_list) add_words({"pmc_groups", "extra_counters"}, ItemKind::Property);
      }
    } else if (key == "expression") {
      in_expression(before.substr(before.rfind(key)));
    } else if (key == "architectures") {
      for (const std::string& name : architectures_with_counters(*checked_.target)) {
        add(name, ItemKind::Value);
      }
    } else if (key == "block") {
      blocks();
    } else if (here.key.empty()) {
      keys_under(key);
    }
    return std::move(items_);
  }

 private:
  RoughLine line(std::uint32_t number) const {
    return parse_line(slice(source_.text, line_span(source_, number)));
  }

  bool is_among_metrics() const {
    for (std::uint32_t number = number_; number > 0; --number) {
      const RoughLine above = line(number);
      if (above.key == metrics_root_key || above.key == root_key) return above.key != root_key;
    }
    return false;
  }

  bool follows_pmc_option() const {
    std::uint32_t first = number_;
    while (first > 1 && ends_with(line(first - 1).text, "\\")) --first;
    const auto words =
        split(slice(source_.text, {std::min(line_span(source_, first).begin, offset_), offset_}),
              " \t\r\n");
    const auto is_option = [](std::string_view word) { return starts_with(word, "-"); };
    const auto option = std::find_if(words.rbegin(), words.rend(), is_option);
    return option != words.rend() && *option == "--pmc";
  }

  void add(std::string_view label, ItemKind kind, std::string detail = {}) {
    if (seen_.emplace(label).second) {
      items_.push_back({std::string(label), kind, std::move(detail)});
    }
  }

  void add_words(const std::vector<std::string_view>& words, ItemKind kind) {
    for (const auto word : words) add(word, kind);
  }

  // In flow style, a line has several keys.
  static std::string_view innermost_key(std::string_view before, std::string_view first) {
    std::size_t last = 0;
    for (const std::string_view key :
         {"pmc", "pmc_groups", "architectures", "expression", "block", "event", "description"}) {
      const auto at = before.rfind(key);
      if (at == npos || at < last || !contains(before.substr(0, at), "{")) continue;
      last = at;
      first = key;
    }
    return first;
  }

  void add_keys(WordList keys) {
    for (const auto key : keys) {
      if (!is_one_of(key, unread_keys)) add(key, ItemKind::Property);
    }
  }

  void keys_under(std::string_view parent) {
    if (parent.empty()) add_keys(root_keys);
    if (parent == root_key) add_keys(sdk_keys);
    if (parent == "counters") add_keys(counter_keys);
    if (parent == metrics_root_key) add_keys(metrics_keys);
    if (parent == "metrics") add_keys(metric_keys);
    if (parent == "definitions") {
      add_keys(is_among_metrics() ? WordList(metric_definition_keys) : WordList(definition_keys));
    }
  }

  // Those that the definition around the cursor lists, else the target's.
  std::vector<std::string> architectures() const {
    const auto starts_entry = [&](std::uint32_t number) {
      const RoughLine one = line(number);
      return (one.starts_item && !one.key.empty()) || starts_with(one.key, "gfx") ||
             contains(one.text, "{");
    };
    std::uint32_t number = number_;
    while (number > 1 && !starts_entry(number)) --number;
    std::vector<std::string> names;
    do {
      for (const auto word : split(line(number).text, " \t[]{},:/\"'")) {
        if (word[0] == '#') break;
        if (looks_like_architecture(word) || is_family(word)) names.emplace_back(word);
      }
    } while (++number <= source_.line_starts.size() && !starts_entry(number));
    if (names.empty()) names = checked_.target->architectures;
    if (names.empty()) names = {usual_architecture};
    names.resize(std::min(names.size(), most_completed_architectures));
    return names;
  }

  void blocks() {
    std::vector<Hardware> all;
    for (const std::string& name : architectures()) {
      Hardware hardware = hardware_of(name, checked_.target->release);
      if (!hardware.blocks.empty()) all.push_back(std::move(hardware));
    }
    if (all.empty()) return;
    for (const Block* block : all.front().blocks) {
      const auto has_it = [&](const Hardware& other) {
        return find_block(other, block->name) != nullptr;
      };
      if (std::all_of(all.begin(), all.end(), has_it)) {
        add(block->name, ItemKind::Value, pluralize(block->slots, "slot"));
      }
    }
  }

  void dimensions() {
    for (const std::string& name : architectures()) {
      const Hardware hardware = hardware_of(name, checked_.target->release);
      const Gpu gpu = gpus_for(*checked_.target, name).front();
      for (const Block* block : hardware.blocks) {
        const Shape shape = shape_of(*block, hardware, gpu).value_or(Shape{});
        for (const Dimension dimension : all_dimensions) {
          if (shape[dimension] > 0) add(name_of(dimension), ItemKind::Constant);
        }
      }
    }
    if (items_.empty()) {
      add_words(WordList(dimension_names).to_vector(), ItemKind::Constant);
    }
  }

  void add_counter(std::string_view name, ArchitectureContext& context) {
    const Symbol& symbol = *context.scope.resolve_for_metric(name);
    const std::size_t before = items_.size();
    add(name, ItemKind::Variable, describe_body(symbol));
    if (items_.size() == before) return;
    const Meaning meaning = meaning_of(symbol, context.units);
    items_.back().documentation =
        trim(text_with_unit(meaning) + "\n" +
             on_one_line(description_beside(meaning, symbol.description), 2000));
  }

  // The counters that every architecture of the definition has.
  void counters() {
    const Target target = described(target_before(checked_));
    std::deque<ArchitectureContext> contexts;
    for (const std::string& name : architectures()) {
      contexts.emplace_back(target, name, document_of(checked_));
    }
    for (const auto name : contexts.front().scope.counter_names()) {
      const auto has_it = [&](ArchitectureContext& other) {
        return other.scope.find(name) != nullptr;
      };
      if (std::all_of(contexts.begin(), contexts.end(), has_it)) {
        add_counter(name, contexts.front());
      }
    }
    if (is_among_metrics()) {
      for (const auto name : contexts.front().scope.metric_names()) {
        const auto has_it = [&](ArchitectureContext& other) {
          return other.scope.find_for_metric(name) != nullptr;
        };
        if (std::all_of(contexts.begin(), contexts.end(), has_it)) {
          add_counter(name, contexts.front());
        }
      }
      for (const auto name : dispatch_values) add_counter(name, contexts.front());
    }
    // Malformed YAML gives no counters, so their names are taken from its lines.
    const Document* document = document_of(checked_);
    if (document == nullptr || document->yaml.root != nullptr) return;
    for (std::uint32_t number = 1; number <= source_.line_starts.size(); ++number) {
      const RoughLine one = line(number);
      const auto words = split(one.text, " \t:-\"'");
      if (one.key == "name" && words.size() > 1) add(words[1], ItemKind::Variable);
    }
  }

  void in_expression(std::string_view before) {
    struct Open {
      std::string_view function;  // "[" for a list.
      int commas;
    };
    std::vector<Open> open;
    for (std::uint32_t at = 0; at < before.size(); ++at) {
      const char c = before[at];
      if (c == '(' || c == '[') {
        open.push_back({c == '[' ? "[" : slice(before, word_at(before, at)), 0});
      }
      if (c == ',' && !open.empty()) ++open.back().commas;
      if ((c == ')' || c == ']') && !open.empty()) open.pop_back();
    }
    const Open inner = open.empty() ? Open{"", 0} : open.back();
    if (inner.function == "[") {
      if (open.size() < 2 || open[open.size() - 2].function != "[") dimensions();
    } else if (inner.commas == 0) {
      counters();
      for (const auto name : usable_constants()) add(name, ItemKind::Constant, "agent constant");
      add_words({"reduce", "select", "accumulate"}, ItemKind::Function);
    } else if (inner.commas == 1 && inner.function == "reduce") {
      add_words({"sum", "min", "max", "avr"}, ItemKind::Value);
    } else if (inner.commas == 1 && inner.function != "select") {
      add_words({"NONE", "LOW_RES", "HIGH_RES"}, ItemKind::Value);
    }
  }

  const Checked& checked_;
  const Source& source_;
  std::uint32_t offset_;
  std::uint32_t number_;
  std::vector<Completion> items_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<Completion> complete(const Checked& checked, std::uint32_t offset) {
  return Completer(checked, offset).run();
}

}  // namespace countercheck
