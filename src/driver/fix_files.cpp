#include "driver/fix_files.hpp"

#include "driver/check.hpp"
#include "support/files.hpp"

namespace countercheck {
namespace {

std::vector<Diagnostics> diagnose_all(const std::vector<TextToFix>& files,
                                      const std::vector<Fixed>& texts) {
  NewTexts new_texts;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (texts[i].count > 0) new_texts[absolute_path(files[i].original.name)] = texts[i].text;
  }
  std::map<const Settings*, Settings> new_settings;
  SharedWork shared;
  ReferencedFiles of_jobs;
  std::vector<Diagnostics> findings;
  findings.reserve(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto& [original, old_settings] = files[i];
    const auto [settings, is_new] = new_settings.try_emplace(old_settings);
    if (is_new) settings->second = with_new_texts(*old_settings, new_texts);
    Input input = read_input({original.name, texts[i].text, original.has_file_name});
    findings.push_back(
        check_parsed(parse_input(std::move(input), &of_jobs), settings->second, shared)
            .file.diagnostics);
  }
  return findings;
}

}  // namespace

std::vector<Fixed> settle_fixes(const std::vector<TextToFix>& texts) {
  std::vector<std::string> originals;
  originals.reserve(texts.size());
  for (const TextToFix& one : texts) originals.push_back(one.original.text);
  return apply_safe_fixes(std::move(originals), [&](const std::vector<Fixed>& current) {
    return diagnose_all(texts, current);
  });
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
