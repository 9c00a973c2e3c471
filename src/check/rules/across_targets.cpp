#include "check/rules/across_targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "model/catalog/architecture.hpp"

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

  bool holds_everywhere() const {
    return sightings_.size() == targets_.size() &&
           (architectures_.empty() ||
            architectures_.size() >= targets_.front()->architectures.size());
  }

  Diagnostic merge() const {
    const Diagnostic& lead = sightings_.front().diagnostic;
    Diagnostic merged = lead;
    merged.architectures = architectures_;
    merged.message = headline();
    for (std::string& note : merged.notes) {
      const auto has_note = [&](const Diagnostic& other) {
        return std::find(other.notes.begin(), other.notes.end(), note) != other.notes.end();
      };
      const auto lacks_it = [&](const Sighting& other) {
        return says_alike(lead, other.diagnostic) && !has_note(other.diagnostic);
      };
      if (std::any_of(sightings_.begin(), sightings_.end(), lacks_it)) {
        note = qualified(note, has_note);
      }
    }

    const auto has_help = [&](const Diagnostic& other) { return other.help == lead.help; };
    const auto lacks_help = [&](const Sighting& other) { return !has_help(other.diagnostic); };
    if (!lead.help.empty() && std::any_of(sightings_.begin(), sightings_.end(), lacks_help)) {
      merged.help = qualified(lead.help, has_help);
    }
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

  // It is all that some formats show, so it names each place where the mistake is as severe.
  std::string headline() const {
    const Diagnostic& lead = sightings_.front().diagnostic;
    std::vector<std::string> phrases =
        places_of(lead.message, [&](const Diagnostic& other) { return says_alike(lead, other); });
    const auto others = places_of({}, [&](const Diagnostic& other) {
      return other.severity == lead.severity && !says_alike(lead, other);
    });
    if (!others.empty()) phrases.push_back("likewise " + join(others, "; "));
    return with_places(lead.message, phrases);
  }

  static std::string with_places(const std::string& text, const std::vector<std::string>& places) {
    return places.empty() ? text : fmt::format("{} ({})", text, join(places, "; "));
  }

  template <typename Predicate>
  std::string qualified(const std::string& text, Predicate holds) const {
    return with_places(text, places_of(text, holds));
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

  // The GPUs and releases on which `holds` is true, unless that is all of them, or `text` names
  // them.
  template <typename Predicate>
  std::vector<std::string> places_of(std::string_view text, Predicate holds) const {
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
        add_gpus(*one.target, concerned_by(text, one.diagnostic), gpus ? *gpus : gpus.emplace());
      }
      if (!gpus) continue;
      std::sort(gpus->begin(), gpus->end());
      if (gpus->size() == all_gpus.size() || names_one_of(text, "on ", *gpus)) gpus->clear();
      const auto place = std::find_if(places.begin(), places.end(),
                                      [&](const auto& known) { return known.first == *gpus; });
      (place != places.end() ? *place : places.emplace_back(*gpus, 0)).second.push_back(release);
    }
    std::vector<std::string> phrases;
    for (const auto& [gpus, releases] : places) {
      std::vector<std::string> parts;
      if (!gpus.empty()) parts.push_back("on " + in_prose(gpus));
      if (releases.size() < all_releases.size() &&
          !(releases.size() == 1 && names_one_of(text, "table of ROCm ", releases))) {
        parts.push_back("with " + describe_releases(releases));
      }
      if (!parts.empty()) phrases.push_back(join(parts, " "));
    }
    return phrases;
  }

  // As a whole word: "MI250X" does not name MI250, nor "MI300X:CPX" MI300X.
  static bool names_one_of(std::string_view text, const std::string& before,
                           const std::vector<std::string>& places) {
    const std::string padded = std::string(text) + " ";
    for (const std::string& place : places) {
      for (const char* after : {" ", ": ", ", "}) {
        if (contains(padded, before + place + after)) return true;
      }
    }
    return false;
  }

  // A text that starts with "on gfx942," is about no other architecture.
  static std::vector<std::string> concerned_by(std::string_view text,
                                               const Diagnostic& diagnostic) {
    for (const std::string& name : diagnostic.architectures) {
      if (starts_with(text, "on " + name + ",")) return {name};
    }
    return diagnostic.architectures;
  }

  const Targets& targets_;
  Sightings sightings_;
  std::vector<std::string> architectures_;
};

// The order in which the user named them must change nothing.
Targets in_fixed_order(Targets targets) {
  const auto key_of = [](const Target& target) {
    std::string gpus;
    for (const Gpu& gpu : target.gpus) gpus += gpu.name + "\n";
    return std::tuple(target.release.version, target.release.name, gpus);
  };
  std::stable_sort(targets.begin(), targets.end(),
                   [&](const auto& a, const auto& b) { return key_of(*a) < key_of(*b); });
  return targets;
}

void excuse_in_branch(Diagnostic& diagnostic) {
  if (diagnostic.severity != Severity::Error) return;
  diagnostic.severity = Severity::Warning;
  diagnostic.notes.emplace_back("that does no harm if this branch runs only on your other targets");
}

}  // namespace

Diagnostics judge_on_each(const Targets& named,
                          const std::function<Diagnostics(const Target&)>& judge,
                          const std::function<bool(Span)>& is_in_branch) {
  if (named.size() == 1 && !is_in_branch) return judge(*named.front());
  const Targets targets = in_fixed_order(named);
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
  for (auto& [key, sightings] : mistakes) {
    const TargetMerger merger(targets, std::move(sightings));
    Diagnostic& one = merged.emplace_back(merger.merge());
    if (merger.holds_everywhere()) continue;
    if (one.rule == Rule::UnknownCounter) one.fix.reset();  // The other targets need this name.
    if (is_in_branch && is_in_branch(one.span)) excuse_in_branch(one);
  }
  sort_and_deduplicate(merged);
  return merged;
}

}  // namespace countercheck
