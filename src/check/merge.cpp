#include "check/merge.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/places.hpp"
#include "model/catalog/architecture.hpp"

namespace countercheck {
namespace {

constexpr std::size_t most_named_architectures = 5;
constexpr std::size_t most_other_messages = 4;

bool same_message(const Finding& a, const Finding& b) {
  return a.severity == b.severity && a.message == b.message && a.consequence == b.consequence &&
         a.message_after_architectures == b.message_after_architectures;
}

bool includes(const TargetPlaces& whole, const TargetPlaces& part) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

std::string with_remark(const std::string& text, const std::string& remark) {
  return remark.empty() ? text : fmt::format("{} ({})", text, remark);
}

/// Words one mistake.
class Merger {
 public:
  Merger(const Findings& findings, const MergeContext& context) : context_(context) {
    for (const Finding& finding : findings) {
      architectures_.insert(architectures_.end(), finding.architectures.begin(),
                            finding.architectures.end());
    }
    sort_architectures(architectures_);
    judged_ = places_of(context.targets);
    for (const Finding& finding : findings) {
      const Entry& entry = entries_.emplace_back(Entry{&finding, places_of(finding)});
      judged_.insert(entry.places.begin(), entry.places.end());
    }
    std::stable_sort(entries_.begin(), entries_.end(), comes_first);
  }

  Diagnostic merge() {
    std::optional<Fix> fix = fix_for_all();
    keep_one_for_each_place();
    const Finding& lead = *entries_.front().finding;
    Diagnostic merged = static_cast<const Diagnostic&>(lead);
    merged.architectures = architectures_;
    merged.message = headline();
    merged.consequence.clear();
    merged.notes = lead.notes_on_gpu;
    for (const std::string& note : lead.notes) merged.notes.push_back(note_with_places(note));
    add_other_messages(merged.notes);
    merged.help = help_with_places();
    merged.fix = std::move(fix);
    for (const Entry& entry : entries_) {
      merged.reach = std::max(merged.reach, entry.finding->reach);
    }
    if (merged.severity == Severity::Error && context_.is_in_branch &&
        context_.is_in_branch(merged.span) && !is_everywhere(context_.targets, all_places())) {
      merged.severity = Severity::Warning;
      merged.notes.emplace_back("that does no harm if this branch runs only on your other targets");
    }
    return merged;
  }

 private:
  struct Entry {
    const Finding* finding;
    TargetPlaces places;
  };

  // The order in which targets and files were named must change nothing.
  static bool comes_first(const Entry& a, const Entry& b) {
    const auto weight = [](const Finding& of) {
      const auto& names = of.architectures;
      return std::tuple(of.severity, of.fix.has_value(), !names.empty(),
                        std::count(names.begin(), names.end(), usual_architecture) > 0);
    };
    if (weight(*a.finding) != weight(*b.finding)) return weight(*a.finding) > weight(*b.finding);
    const TargetPlace& left = *a.places.begin();
    const TargetPlace& right = *b.places.begin();
    if (left.architecture == right.architecture) return left < right;
    return architecture_precedes(left.architecture, right.architecture);
  }

  // Where the mistake was looked for. Some faults are looked for on any architecture.
  void add_places(const Target& target, TargetPlaces& places) const {
    const Targets& all = context_.targets;
    for (const std::string& name : architectures_.empty() ? target.architectures : architectures_) {
      const auto has_it = [&](const auto& other) { return is_targeted(*other, name); };
      if (is_targeted(target, name) || std::none_of(all.begin(), all.end(), has_it)) {
        places.insert(place_on(target, name, all));
      }
    }
    if (architectures_.empty() && target.architectures.empty()) {
      places.insert(place_on(target, {}, all));
    }
  }

  TargetPlaces places_of(const Targets& targets) const {
    TargetPlaces places;
    for (const auto& target : targets) add_places(*target, places);
    return places;
  }

  TargetPlaces places_of(const Finding& finding) const {
    TargetPlaces places;
    const auto add_on = [&](const Target& target) {
      for (const std::string& name : finding.architectures) {
        places.insert(place_on(target, name, context_.targets));
      }
      if (finding.architectures.empty()) add_places(target, places);
      if (places.empty()) places.insert(place_on(target, {}, context_.targets));
    };
    if (finding.target != nullptr) {
      add_on(*finding.target);
    } else {
      for (const auto& target : context_.targets) add_on(*target);
    }
    return places;
  }

  template <typename Predicate>
  TargetPlaces places_where(Predicate holds) const {
    TargetPlaces places;
    for (const Entry& entry : entries_) {
      if (holds(*entry.finding)) places.insert(entry.places.begin(), entry.places.end());
    }
    return places;
  }

  TargetPlaces all_places() const {
    return places_where([](const Finding&) { return true; });
  }

  TargetPlaces places_of_message(const Finding& finding) const {
    return places_where([&](const Finding& other) { return same_message(finding, other); });
  }

  bool is_everywhere(const Targets& targets, const TargetPlaces& places) const {
    TargetPlaces wanted = places_of(targets);
    for (const auto& target : context_.is_list ? targets : Targets()) {
      for (const std::string& name : target->architectures) {
        wanted.insert(place_on(*target, name, context_.targets));
      }
    }
    return includes(places, wanted);
  }

  // A place is reported twice by two uses of the file, or by two counters through a YAML alias.
  void keep_one_for_each_place() {
    TargetPlaces seen;
    std::vector<Entry> kept;
    for (const Entry& entry : entries_) {
      TargetPlaces fresh;
      for (const TargetPlace& place : entry.places) {
        if (seen.insert(place).second) fresh.insert(place);
      }
      if (!fresh.empty()) kept.push_back({entry.finding, std::move(fresh)});
    }
    entries_ = std::move(kept);
  }

  std::optional<Fix> fix_for_all() const {
    const auto is_own = [](const Finding& finding) { return finding.is_of_own_use; };
    const Finding* first = nullptr;
    bool all_agree = true;
    for (const Entry& entry : entries_) {
      if (!is_own(*entry.finding)) continue;
      if (first == nullptr) first = entry.finding;
      all_agree &= same_fix(*first, *entry.finding);
    }
    if (first == nullptr || !first->fix) return std::nullopt;
    const bool suits_all = is_everywhere(context_.own_targets, places_where(is_own));
    // The other targets need the name that it would change, or the definition that it would remove.
    if (!is_everywhere(context_.targets, all_places()) &&
        (first->rule == Rule::UnknownCounter || first->rule == Rule::DuplicateCounter)) {
      return std::nullopt;
    }
    Fix fix = *first->fix;
    fix.safe = fix.safe && all_agree && suits_all;
    return fix;
  }

  // The text, such that a reader can tell which architectures it is about.
  std::string with_architectures(const std::string& text, const std::optional<std::string>& after,
                                 const TargetPlaces& holding) const {
    const std::vector<std::string> names = architectures_of(holding);
    const std::string listed = in_prose(names, most_named_architectures);
    if (after) return text + listed + *after;
    if (names.empty() || names.size() >= architectures_.size()) return text;
    return fmt::format("on {}, {}", listed, text);
  }

  // The GPUs and releases that set them apart from the other places with their architectures.
  std::string limits_of(const TargetPlaces& holding, const TargetPlaces& among) const {
    std::set<std::string_view> names;
    for (const TargetPlace& place : holding) names.insert(place.architecture);
    TargetPlaces compared = holding;
    for (const TargetPlace& place : among) {
      if (architectures_.empty() || names.count(place.architecture) > 0) compared.insert(place);
    }
    return describe_places(holding, compared);
  }

  std::string with_places(const std::string& text, const std::optional<std::string>& after,
                          const TargetPlaces& holding) const {
    return with_remark(with_architectures(text, after, holding), limits_of(holding, all_places()));
  }

  std::string message_text(const Finding& finding) const {
    const std::string text =
        finding.message_names_gpu
            ? finding.message
            : with_architectures(finding.message, finding.message_after_architectures,
                                 places_of_message(finding));
    return finding.consequence.empty() ? text : text + ": " + finding.consequence;
  }

  std::string limits_of_message(const Finding& finding) const {
    const TargetPlaces holding = places_of_message(finding);
    TargetPlaces among;
    for (const TargetPlace& place : judged_) {
      if (!finding.message_names_gpu || place.gpu == holding.begin()->gpu) among.insert(place);
    }
    return limits_of(holding, among);
  }

  // It is all that some formats show, so it names each place where the mistake is as severe.
  std::string headline() const {
    const Finding& lead = *entries_.front().finding;
    std::string limits = limits_of_message(lead);
    const TargetPlaces others = places_where([&](const Finding& other) {
      return other.severity == lead.severity && !same_message(lead, other);
    });
    if (!others.empty()) {
      limits += (limits.empty() ? "likewise " : "; likewise ") + describe_places(others, judged_);
    }
    return with_remark(message_text(lead), limits);
  }

  // A note stands under the message, so it is read as being about the same places.
  std::string note_with_places(const std::string& note) const {
    const TargetPlaces holding = places_where([&](const Finding& other) {
      return std::count(other.notes.begin(), other.notes.end(), note) > 0;
    });
    if (includes(holding, places_of_message(*entries_.front().finding))) return note;
    return with_places(note, std::nullopt, holding);
  }

  std::string help_with_places() const {
    const Finding& lead = *entries_.front().finding;
    if (lead.help.empty()) return {};
    const TargetPlaces holding = places_where([&](const Finding& other) {
      return other.help == lead.help &&
             other.help_after_architectures == lead.help_after_architectures;
    });
    return with_places(lead.help, lead.help_after_architectures, holding);
  }

  void add_other_messages(std::vector<std::string>& notes) const {
    const Finding& lead = *entries_.front().finding;
    std::vector<const Finding*> shown{&lead};
    const auto is_shown = [&](const Finding& finding) {
      return std::any_of(shown.begin(), shown.end(),
                         [&](const Finding* other) { return same_message(finding, *other); });
    };
    for (const Entry& entry : entries_) {
      const Finding& finding = *entry.finding;
      if (is_shown(finding) || shown.size() > most_other_messages) continue;
      shown.push_back(&finding);
      const std::string milder = fmt::format("only a {}: ", name_of(finding.severity));
      notes.push_back((finding.severity < lead.severity ? milder : "") +
                      with_remark(message_text(finding), limits_of_message(finding)));
    }
    const TargetPlaces rest = places_where([&](const Finding& other) { return !is_shown(other); });
    if (!rest.empty()) {
      notes.push_back("the details differ again " + describe_places(rest, judged_));
    }
  }

  const MergeContext& context_;
  std::vector<std::string> architectures_;
  TargetPlaces judged_;
  std::vector<Entry> entries_;
};

}  // namespace

Diagnostics merge(Findings findings, const MergeContext& context) {
  std::map<MistakeKey, Findings> mistakes;
  for (Finding& finding : findings) mistakes[mistake_of(finding)].push_back(std::move(finding));
  Diagnostics merged;
  merged.reserve(mistakes.size());
  for (const auto& [key, alike] : mistakes) merged.push_back(Merger(alike, context).merge());
  sort_and_deduplicate(merged);
  return merged;
}

}  // namespace countercheck
