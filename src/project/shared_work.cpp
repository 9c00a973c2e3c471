#include "project/shared_work.hpp"

#include <algorithm>

#include "jobs/rules/list.hpp"

namespace countercheck {

std::optional<std::size_t> SharedWork::place_of(const Document& document, const Target& target) {
  if (target.extras.empty()) return std::nullopt;
  const auto [entry, is_new] = extras_.try_emplace(&target);
  auto& places = entry->second.places;
  for (std::size_t i = 0; is_new && i < target.extras.size(); ++i) {
    if (const FileIdentity identity = identity_of(target.extras[i]->source.name)) {
      places.emplace(identity, i);
    }
  }
  const auto found = places.find(identity_of(document.source.name));
  if (found == places.end()) return std::nullopt;
  return found->second;
}

Diagnostics SharedWork::judge(const CounterList& list, const Target& target, Purpose purpose) {
  const auto contexts =
      job_contexts_.try_emplace(&target, target, starts_collection(purpose), indexes_).first;
  return check_list(list, contexts->second);
}

Verdict SharedWork::judge(const DocumentPtr& document, const Target& target, Purpose purpose) {
  const std::optional<std::size_t> place = place_of(*document, target);
  if (!place) return check_definitions(*document, target, purpose, indexes_);
  if (target.standalone) {
    return check_definitions(*document, without_extra(*document, target), purpose);
  }
  if (document->source.text == target.extras[*place]->source.text) {
    std::vector<Verdict>& verdicts = extras_[&target].verdicts;
    if (verdicts.empty()) verdicts = check_extra_files(target, purpose);
    return verdicts[*place];
  }
  // An editor or a fix has changed it.
  Target edited = without_extra(*document, target);
  edited.extras.insert(edited.extras.begin() + static_cast<std::ptrdiff_t>(*place), document);
  return std::move(check_extra_files(std::move(edited), purpose, {}, document.get())[*place]);
}

const Target& SharedWork::variant_of(const Target& target, TargetVariant variant) {
  const auto [entry, is_new] = variants_.try_emplace({&target, variant}, target);
  Target& changed = entry->second;
  if (!is_new) return changed;
  switch (variant) {
    case TargetVariant::NoHardware:
      changed.architectures.clear();
      changed.gpus.clear();
      break;
    case TargetVariant::EveryArchitecture:
      changed.architectures = architectures_with_counters(target);
      break;
    case TargetVariant::AddedToTable:
      changed.standalone = false;
      break;
    case TargetVariant::InPlaceOfTable:
      changed.standalone = true;
      break;
  }
  return changed;
}

Target without_extra(const Document& document, Target target) {
  const auto is_it = [&](const DocumentPtr& extra) {
    return is_same_file(extra->source.name, document.source.name);
  };
  target.extras.erase(std::remove_if(target.extras.begin(), target.extras.end(), is_it),
                      target.extras.end());
  return target;
}

}  // namespace countercheck
