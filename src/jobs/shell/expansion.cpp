#include "jobs/shell/expansion.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "jobs/shell/string_operations.hpp"

namespace countercheck {

namespace {

bool is_plain_array(const Value& value) {
  return std::none_of(value.items.begin(), value.items.end(),
                      [](const Argument& item) { return item.may_be_several; });
}

// Empty past the end. Nothing if an item before it may be several.
std::optional<std::vector<Argument>> items_from(const Value& value, std::size_t first,
                                                std::size_t most) {
  std::vector<Argument> items;
  for (std::size_t i = 0; i < value.items.size() && items.size() < most; ++i) {
    if (i < first && value.items[i].may_be_several) return std::nullopt;
    if (i >= first) items.push_back(value.items[i]);
  }
  return items;
}

std::string key_of(const Value& value, std::size_t place) {
  return value.keys.empty() ? std::to_string(place) : value.keys[place];
}

void set_item(Value& value, const std::string& key, Argument item) {
  for (std::size_t i = value.keys.size(); i < value.items.size(); ++i) {
    value.keys.push_back(std::to_string(i));
  }
  const auto place = static_cast<std::size_t>(std::find(value.keys.begin(), value.keys.end(), key) -
                                              value.keys.begin());
  if (place == value.keys.size()) {
    value.keys.push_back(key);
    value.items.emplace_back();
  }
  value.items[place] = std::move(item);
}

}  // namespace

/// Gathers the arguments that words give.
class Expander::Fields {
 public:
  Fields(std::vector<Argument>& arguments, Span site, bool splits)
      : arguments_(arguments), site_(site), splits_(splits) {}

  Argument& current() {
    if (!std::exchange(is_open_, true)) arguments_.push_back({{}, {}, site_});
    return arguments_.back();
  }

  void add_value(const Argument& value, Quoting quoting) {
    if (!splits_ || quoting == Quoting::Quoted) return append(current(), value);
    for (std::size_t at = 0; at < value.text.size();) {
      const std::size_t end = std::min(value.text.find_first_of(" \t\n", at), value.text.size());
      if (end > at) {
        const Argument piece = part_of(value, at, end - at);
        append(current(), piece);
        current().may_be_several |= !is_known(piece.text);
      }
      if (end < value.text.size()) is_open_ = false;
      at = end + 1;
    }
  }

  // An item that is an argument of its own keeps the place where it is written.
  void add_array(const std::vector<Argument>& items, Quoting quoting) {
    if (!splits_) return append(current(), joined(items, site_));
    for (const Argument& item : items) {
      if (&item != &items.front()) is_open_ = false;
      const bool is_own_argument = !is_open_ && quoting == Quoting::Quoted;
      add_value(item, quoting);
      if (!is_own_argument) continue;
      current().site = item.site;
      current().may_be_several = item.may_be_several;
    }
  }

 private:
  std::vector<Argument>& arguments_;
  Span site_;
  bool splits_;
  bool is_open_ = false;
};

bool Expander::may_be_excluded(const Value& value) const {
  for (const Decision needed : value.decisions) {
    if (likelihood_of({needed}, now_.decisions) == Likelihood::Sure) {
      continue;
    }
    for (const Decision made : now_.decisions) {
      for (const std::string& name : now_.conditions[needed.condition]) {
        if (now_.conditions[made.condition].count(name) > 0) return true;
      }
    }
  }
  return false;
}

const Value& Expander::value_of_variable(std::string_view name) {
  static const Value unknown;
  std::vector<Decisions> choices;
  bool is_doubtful = false;
  for (const Value& value : *find_variable(now_.variables, name)) {
    const Likelihood likelihood = likelihood_of(value.decisions, now_.decisions);
    if (likelihood == Likelihood::Sure) {
      return value.varies && now_.is_in_unreached_arm ? unknown : value;
    }
    if (likelihood == Likelihood::Impossible) continue;
    is_doubtful |= may_be_excluded(value);
    choices.push_back(value.decisions);
  }
  if (choices_.empty() && !is_doubtful) choices_ = std::move(choices);
  return unknown;
}

// Each item is possible. Two arrays with one index go in step.
Expander::Items Expander::any_item(const Value& value, const std::string& index) {
  if (value.items.size() > most_values) return std::nullopt;
  const auto [known, is_new] = now_.index_conditions.try_emplace(index, now_.conditions.size());
  if (is_new) now_.conditions.emplace_back();
  for (const Decision made : now_.decisions) {
    if (made.condition == known->second) return items_from(value, made.arm, 1);
  }
  if (!choices_.empty()) return std::nullopt;
  for (std::uint32_t i = 0; i < value.items.size(); ++i) choices_.push_back({{known->second, i}});
  return std::nullopt;
}

Expander::Items Expander::item_at(const Value& value, const ShellWord& index) {
  const Argument key = text_of(index);
  const auto number = parse_decimal(key.text);
  if (value.keys.empty() && number) return items_from(value, *number, 1);
  const auto found = std::find(value.keys.begin(), value.keys.end(), key.text);
  if (found != value.keys.end()) {
    return items_from(value, static_cast<std::size_t>(found - value.keys.begin()), 1);
  }
  if (!value.keys.empty() && is_known(key.text)) return std::nullopt;
  Items items = any_item(value, join(split(slice(text_.text, index.span), "${}\""), ""));
  if (items && !items->empty()) items->front().is_from_branch |= !value.keys.empty();
  return items;
}

Expander::Items Expander::selected_by(const Parameter& parameter, Span site) {
  const auto position = parse_decimal(parameter.name);
  const Value& value = value_of_variable(position > 0U ? arguments_variable : parameter.name);
  if (!value.is_known) return std::nullopt;
  Items items;
  if (parameter.wants_keys) {
    if (!is_plain_array(value)) return std::nullopt;
    items.emplace();
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      items->push_back(made_at(site, key_of(value, i)));
    }
  } else if (parameter.index) {
    items = item_at(value, *parameter.index);
  } else {
    items = items_from(value, position > 0U ? position.value_or(1) - 1 : 0,
                       parameter.is_whole_array ? SIZE_MAX : 1);
  }
  if (!items) return items;
  for (Argument& item : *items) item.is_from_branch |= !value.decisions.empty();
  return items;
}

Expander::Items Expander::with_default(const Parameter& parameter, Items items) {
  const bool is_alternative = ends_with(parameter.operation, "+");
  if (!items) {
    const bool is_argument = parse_decimal(parameter.name) > 0U;
    if (is_alternative ||
        !value_of_variable(is_argument ? arguments_variable : parameter.name).is_from_caller) {
      return items;
    }
    Argument text = text_of(parameter.operand);
    // Without a default of its own, it is there only for the caller to set.
    if (text.text.empty()) return std::nullopt;
    text.is_default = true;
    return std::vector{text};
  }
  const bool is_set =
      !items->empty() && (parameter.operation.size() == 1 || !items->front().text.empty());
  if (is_set == is_alternative) return std::vector{text_of(parameter.operand)};
  return is_alternative ? std::vector<Argument>() : items;
}

Expander::Items Expander::edited_items(const Parameter& parameter, std::vector<Argument> items) {
  const Argument operand = text_of(parameter.operand);
  if (parameter.operation == ":") {
    const auto offset = parse_decimal(trim(operand.text));
    const std::size_t first = parameter.name == arguments_variable ? 1 : 0;
    if (!offset || !parameter.is_whole_array || *offset < first) return std::nullopt;
    return items_from(value_of(std::move(items)), *offset - first, SIZE_MAX);
  }
  for (Argument& item : items) {
    std::optional<Argument> result =
        edited(item, parameter.operation, operand, text_of(parameter.replacement));
    if (!result) return std::nullopt;
    item = std::move(*result);
  }
  return items;
}

Expander::Items Expander::items_of(const WordPart& part) {
  if (part.kind == WordPart::Kind::Commands) {
    const auto found = now_.printed.find(part.commands.get());
    return found == now_.printed.end() ? Items() : std::vector{found->second};
  }
  if (part.kind != WordPart::Kind::Variable || now_.bytes_left == 0) return std::nullopt;
  const Parameter& parameter = *part.parameter;
  Items items = selected_by(parameter, text_.in_file(part.span));
  const std::string_view operation = parameter.operation;
  if (operation.empty() || ends_with(operation, "?")) return items;
  if (contains("-=+", operation.substr(operation.size() - 1))) {
    return with_default(parameter, std::move(items));
  }
  return items ? edited_items(parameter, std::move(*items)) : items;
}

void Expander::add_word(const ShellWord& word, Fields& fields) {
  for (const WordPart& part : word.parts) {
    if (part.kind == WordPart::Kind::Text) {
      Argument& argument = fields.current();
      argument.text += slice(text_.text, part.span);
      for (std::uint32_t at = part.span.begin; at < part.span.end; ++at) {
        argument.origins.push_back(text_.origin == nullptr ? at : text_.origin->origins[at]);
      }
      continue;
    }
    const bool is_array =
        part.parameter && part.parameter->is_whole_array && !part.parameter->is_joined;
    const Span site = text_.in_file(part.span);
    const Items items = items_of(part);
    if (!items) {
      fields.add_value(unknown_at(site), is_array ? Quoting::Bare : part.quoting);
      continue;
    }
    for (const Argument& item : *items) {
      now_.bytes_left -= std::min(now_.bytes_left, item.text.size() + 1);
    }
    if (is_array) {
      fields.add_array(*items, part.quoting);
    } else {
      fields.add_value(joined(*items, site), part.quoting);
    }
  }
}

std::vector<Argument> Expander::arguments_of(const std::vector<ShellWord>& words) {
  std::vector<Argument> arguments;
  for (const ShellWord& word : words) {
    Fields fields(arguments, text_.in_file(word.span), true);
    add_word(word, fields);
  }
  return arguments;
}

Argument Expander::text_of(const ShellWord& word) {
  std::vector<Argument> one;
  Fields fields(one, text_.in_file(word.span), false);
  fields.current();
  add_word(word, fields);
  return std::move(one.front());
}

Value Expander::assigned_by(const Assignment& assignment) {
  Value value = value_of({});
  const bool sets_one_item = !assignment.is_array && assignment.items.front().key;
  if (assignment.appends || sets_one_item) {
    const Value& old = value_of_variable(assignment.name);
    // The environment has no arrays.
    const bool is_new_array = old.is_from_caller && (assignment.is_array || sets_one_item);
    if (!old.is_known && !is_new_array) return {};
    value.items = old.items;
    value.keys = old.keys;
  }
  for (const auto& [key, word] : assignment.items) {
    if (key) {
      const Argument name = text_of(*key);
      if (!is_known(name.text) || (sets_one_item && assignment.appends) ||
          value.items.size() > most_values * most_values) {
        return {};
      }
      set_item(value, name.text, text_of(word));
    } else if (!value.keys.empty()) {
      return {};
    } else if (assignment.is_array) {
      for (Argument& item : arguments_of({word})) value.items.push_back(std::move(item));
    } else if (value.items.empty()) {
      value.items.push_back(text_of(word));
    } else {
      append(value.items.front(), text_of(word));
    }
  }
  return value;
}

}  // namespace countercheck
