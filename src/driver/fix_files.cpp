#include "driver/fix_files.hpp"

#include <algorithm>

#include "driver/check.hpp"
#include "support/files.hpp"

namespace countercheck {
namespace {

// Against fixes in two files that undo each other.
constexpr int max_rounds = 8;

// Whether a text has changed.
bool fix_each(std::vector<TextToFix>& texts, bool is_first_round, NewTexts& new_texts) {
  std::map<const Settings*, Settings> current;
  for (const TextToFix& one : texts) {
    if (current.count(one.settings) > 0) continue;
    current.emplace(one.settings, with_new_texts(*one.settings, new_texts));
  }
  SharedWork shared;
  DefinitionFiles files;
  bool has_changed = false;
  for (TextToFix& one : texts) {
    const auto diagnose = [&](const std::string& text) {
      Input input = read_input({one.original.name, text, one.original.has_file_name});
      return check_parsed(parse_input(std::move(input), &files), current.at(one.settings), shared)
          .file.diagnostics;
    };
    const std::size_t before = one.fixed.count;
    one.fixed = is_first_round ? apply_safe_fixes(one.original.text, diagnose)
                               : apply_more_fixes(std::move(one.fixed), diagnose);
    if (one.fixed.count == before) continue;
    new_texts[absolute_path(one.original.name)] = one.fixed.text;
    has_changed = true;
  }
  return has_changed;
}

}  // namespace

void settle_fixes(std::vector<TextToFix>& texts) {
  const auto has_extras = [](const TextToFix& one) {
    return !one.settings->target->extras.empty();
  };
  const bool may_interact = std::any_of(texts.begin(), texts.end(), has_extras);
  NewTexts new_texts;
  for (int round = 0; round < max_rounds; ++round) {
    if (!fix_each(texts, round == 0, new_texts) || !may_interact) return;
  }
}

Settings with_new_texts(Settings settings, const NewTexts& texts) {
  if (texts.empty()) return settings;
  std::vector<DocumentPtr> extras = settings.target->extras;
  for (DocumentPtr& extra : extras) {
    const auto text = texts.find(absolute_path(extra->source.name));
    if (text != texts.end()) extra = read_document(extra->source.name, text->second);
  }
  adjust_targets(settings, [&](Target& target) { target.extras = extras; });
  return settings;
}

}  // namespace countercheck
