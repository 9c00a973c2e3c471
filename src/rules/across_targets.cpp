#include "rules/across_targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "catalog/architecture.hpp"
#include "support/text.hpp"

namespace countercheck {
namespace {

/// A mistake as it shows on one target.
struct Sighting {
  const Target* target;
  Diagnostic diagnostic;
};

using Sightings = std::vector<Sighting>;

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(item);
}

class TargetMerger {
 public:
  TargetMerger(const Targets& targets, Sightings sightings)
      : targets_(targets), sightings_(std::move(sightings)) {
    std::stable_sort(sightings_.begin(), sightings_.end(),
                     [](const Sighting& a, const Sighting& b) {
                       return a.diagnostic.severity > b.diagnostic.severity;
                     });
    for (const Sighting& one : sightings_) {
      for (const std::string& name : one.diagnostic.architectures) add_once(architectures_, name);
    }
    sort_architectures(architectures_);
  }

  Diagnostic merge() const {
    const Diagnostic& lead = sightings_.front().diagnostic;
    Diagnostic merged = lead;
    merged.architectures = architectures_;
    merged.message = message_of(lead);
    for (std::string& note : merged.notes) {
      const auto has_note = [&](const Diagnostic& other) {
        return std::find(other.notes.begin(), other.notes.end(), note) != other.notes.end();
      };
      const auto lacks_it = [&](const Sighting& other) {
        return says_alike(lead, other.diagnostic) && !has_note(other.diagnostic);
      };
      if (std::any_of(sightings_.begin(), sightings_.end(), lacks_it))
        note = qualified(note, has_note);
    }

    const auto has_help = [&](const Diagnostic& other) { return other.help == lead.help; };
    const auto lacks_help = [&](const Sighting& other) { return !has_help(other.diagnostic); };
    if (!lead.help.empty() && std::any_of(sightings_.begin(), sightings_.end(), lacks_help))
      merged.help = qualified(lead.help, has_help);
    // What mends some targets may break the others: a duplicate here is needed there.
    if (merged.fix && sightings_.size() < targets_.size()) merged.fix->safe = false;
    for (const Sighting& one : sightings_) {
      const Diagnostic& other = one.diagnostic;
      merged.reach = std::max(merged.reach, other.reach);
      if (merged.fix && !same_fix(lead, other)) merged.fix->safe = false;
      if (says_alike(lead, other)) continue;
      const std::string milder = fmt::format("only a {}: ", name_of(other.severity));
      add_once(merged.notes, (other.severity < lead.severity ? milder : "") + message_of(other));
    }
    return merged;
  }

 private:
  static bool says_alike(const Diagnostic& a, const Diagnostic& b) {
    return a.message == b.message && a.severity == b.severity;
  }

  std::string message_of(const Diagnostic& diagnostic) const {
    return qualified(diagnostic.message,
                     [&](const Diagnostic& other) { return says_alike(diagnostic, other); });
  }

  static void add_gpus(const Target& target, const std::vector<std::string>& architectures,
                       std::vector<std::string>& names) {
    for (const Gpu& gpu : target.gpus) {
      const bool is_concerned =
          architectures.empty() ||
          std::count(architectures.begin(), architectures.end(), gpu.architecture) > 0;
      if (is_concerned && is_targeted(target, gpu.architecture)) add_once(names, gpu.name);
    }
  }

  // The text, and the GPUs and releases on which `holds` is true, unless that is all of them.
  template <typename Predicate>
  std::string qualified(const std::string& text, Predicate holds) const {
    std::vector<std::string> all_gpus;
    std::vector<std::string> all_releases;
    // Each set of GPUs, with the releases on which it is just these.
    std::vector<std::pair<std::vector<std::string>, std::vector<std::string>>> places;
    for (const auto& target : targets_) {
      add_gpus(*target, architectures_, all_gpus);
      add_once(all_releases, target->release.name);
    }
    for (const std::string& release : all_releases) {
      std::optional<std::vector<std::string>> gpus;
      for (const Sighting& one : sightings_) {
        if (one.target->release.name != release || !holds(one.diagnostic)) continue;
        add_gpus(*one.target, one.diagnostic.architectures, gpus ? *gpus : gpus.emplace());
      }
      if (!gpus) continue;
      if (gpus->size() == all_gpus.size() || names_one_of(text, *gpus)) gpus->clear();
      const auto place = std::find_if(places.begin(), places.end(),
                                      [&](const auto& known) { return known.first == *gpus; });
      (place != places.end() ? *place : places.emplace_back(*gpus, 0)).second.push_back(release);
    }
    std::vector<std::string> phrases;
    for (const auto& [gpus, releases] : places) {
      std::vector<std::string> parts;
      if (!gpus.empty()) parts.push_back("on " + in_prose(gpus));
      if (releases.size() < all_releases.size())
        parts.push_back("with " + describe_releases(releases));
      if (!parts.empty()) phrases.push_back(join(parts, " "));
    }
    return phrases.empty() ? text : fmt::format("{} ({})", text, join(phrases, "; "));
  }

  static bool names_one_of(const std::string& text, const std::vector<std::string>& gpus) {
    return std::any_of(gpus.begin(), gpus.end(),
                       [&](const std::string& gpu) { return contains(text, gpu); });
  }

  const Targets& targets_;
  Sightings sightings_;
  std::vector<std::string> architectures_;
};

}  // namespace

Diagnostics judge_on_each(const Targets& targets,
                          const std::function<Diagnostics(const Target&)>& judge) {
  if (targets.size() == 1) return judge(*targets.front());
  // The last number counts the findings of one target that agree in all the rest.
  using Key = std::tuple<std::uint32_t, std::uint32_t, Rule, std::string, std::size_t>;
  std::map<Key, Sightings> mistakes;
  for (const auto& target : targets) {
    std::map<Key, std::size_t> seen;
    for (Diagnostic& found : judge(*target)) {
      Key key{found.span.begin, found.span.end, found.rule, found.cause, 0};
      const std::size_t earlier = seen[key]++;
      std::get<4>(key) = earlier;
      mistakes[key].push_back({target.get(), std::move(found)});
    }
  }
  Diagnostics merged;
  merged.reserve(mistakes.size());
  for (auto& [key, sightings] : mistakes)
    merged.push_back(TargetMerger(targets, std::move(sightings)).merge());
  sort_and_deduplicate(merged);
  return merged;
}

}  // namespace countercheck
