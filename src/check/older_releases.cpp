#include "check/older_releases.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/catalog_use.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {

namespace {

// No larger file fits -E.
constexpr std::size_t most_bytes_for_older = std::size_t{256} << 10U;

// Those that read today's format, oldest first.
std::vector<Release> older_releases() {
  std::vector<Release> releases;
  for (const KnownRelease& known : known_releases()) {
    Release release{std::string(known.name), known.version, known.table, known.table};
    if (format_of(release) == DefinitionFormat::Sdk && known.version != latest_release().version) {
      releases.push_back(std::move(release));
    }
  }
  return releases;
}

// False if that leaves none.
bool keep_architectures_in(const Table& table, std::vector<std::string>& architectures) {
  if (architectures.empty()) return true;
  const auto is_missing = [&](const std::string& name) { return !table.has_architecture(name); };
  architectures.erase(std::remove_if(architectures.begin(), architectures.end(), is_missing),
                      architectures.end());
  return !architectures.empty();
}

// "ROCm 7.0 to 7.2, 7.10 and 7.11"
std::string describe_among(const std::set<std::size_t>& places,
                           const std::vector<Release>& releases) {
  std::vector<std::string> parts;
  for (auto first = places.begin(); first != places.end();) {
    std::size_t last = *first;
    auto next = std::next(first);
    for (; next != places.end() && *next == last + 1; ++next) ++last;
    parts.push_back(releases[*first].name + (last > *first ? " to " + releases[last].name : ""));
    first = next;
  }
  return "ROCm " + in_prose(parts);
}

/// One mistake, as the newest release that has it words it.
struct OlderMistake {
  Findings findings;
  std::set<std::size_t> releases;
};

using OlderMistakes = std::map<std::pair<MistakeKey, std::string>, OlderMistake>;

// Each architecture has its own releases.
void note_mistake(const Finding& finding, std::size_t release, OlderMistakes& mistakes) {
  for (const std::string& name :
       finding.architectures.empty() ? std::vector<std::string>{""} : finding.architectures) {
    if (finding.reach == Reach::Counter && !name.empty() && !is_targeted(*finding.target, name)) {
      continue;
    }
    OlderMistake& mistake = mistakes[{mistake_of(finding), name}];
    if (mistake.releases.insert(release).second) mistake.findings.clear();
    Finding& own = mistake.findings.emplace_back(finding);
    if (!name.empty()) own.architectures = {name};
  }
}

void add_as_warning(OlderMistake& mistake, const std::vector<Release>& releases,
                    Findings& findings) {
  for (Finding& finding : mistake.findings) {
    finding.severity = Severity::Warning;
    finding.is_of_older_releases = true;
    finding.fix.reset();
    finding.message.insert(0, fmt::format("with {}, ", describe_among(mistake.releases, releases)));
    std::string& end_of_help =
        finding.help_after_architectures ? *finding.help_after_architectures : finding.help;
    end_of_help +=
        fmt::format("{}state your release with --rocm, or with 'rocm:' in .countercheck.yaml",
                    finding.help.empty() ? "" : "; or ");
    findings.push_back(std::move(finding));
  }
}

// Nothing for a list or for metrics.
std::optional<CatalogUse> catalog_use_in(const Judgement& use) {
  std::vector<const Document*> documents = pointers_to(use.settings.target->extras);
  documents.push_back(use.document);
  const auto has_only_counters = [](const Document* one) {
    return one != nullptr && one->metrics.empty();
  };
  if (!std::all_of(documents.begin(), documents.end(), has_only_counters)) return std::nullopt;
  return catalog_use_of(documents);
}

}  // namespace

std::vector<std::string> add_older_releases(Judgement& use, const Source& source,
                                            bool wants_only_errors) {
  const Target& stated = *use.settings.target;
  if (!use.on_older_release || use.is_whole_table || is_known(stated.release) ||
      stated.table.file() != nullptr || source.text.size() > most_bytes_for_older) {
    return {};
  }
  std::set<std::pair<std::uint32_t, Rule>> known;
  std::set<std::uint32_t> errors;
  for (const Finding& finding : use.findings) {
    if (ends_the_check(finding.rule)) return {};
    if (finding.severity > Severity::Note) known.emplace(finding.span.begin, finding.rule);
    if (finding.severity == Severity::Error) errors.insert(finding.span.begin);
  }
  const auto is_new = [&](const Finding& finding) {
    return finding.severity >= (wants_only_errors ? Severity::Error : Severity::Warning) &&
           finding.rule != Rule::CounterOfLaterRelease && errors.count(finding.span.begin) == 0 &&
           known.count({finding.span.begin, finding.rule}) == 0;
  };
  const std::vector<Release> releases = older_releases();
  const std::optional<CatalogUse> used = catalog_use_in(use);
  std::vector<std::string> judged;
  OlderMistakes mistakes;
  // These add no mistake, and so neither does a release that is alike.
  std::vector<const Release*> without_mistakes{&stated.release};
  for (std::size_t i = 0; i < releases.size(); ++i) {
    const Table table(releases[i]);
    std::vector<std::string> architectures = use.architectures;
    if (!keep_architectures_in(table, architectures)) continue;
    judged.push_back(releases[i].name);
    const auto is_alike = [&](const Release* other) {
      return is_alike_in(*used, releases[i], *other);
    };
    if (used && std::any_of(without_mistakes.begin(), without_mistakes.end(), is_alike)) continue;
    bool has_mistake = false;
    for (const auto& latest : all_targets(use.settings)) {
      Target older = *latest;
      older.release = releases[i];
      older.table = table;
      if (!keep_architectures_in(table, older.architectures)) continue;
      for (Finding& finding : use.on_older_release(older)) {
        if (!is_new(finding) || !keep_architectures_in(table, finding.architectures)) continue;
        finding.target = latest.get();
        note_mistake(finding, i, mistakes);
        has_mistake = true;
      }
    }
    // A table without one of the architectures tells nothing of the mistakes there.
    const auto is_in_table = [&](std::string_view name) { return table.has_architecture(name); };
    if (used && !has_mistake && architectures == use.architectures &&
        std::all_of(used->architectures.begin(), used->architectures.end(), is_in_table)) {
      without_mistakes.push_back(&releases[i]);
    }
  }
  for (auto& [key, mistake] : mistakes) add_as_warning(mistake, releases, use.findings);
  return judged;
}

}  // namespace countercheck
