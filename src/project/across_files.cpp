#include "project/across_files.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

using Definers = std::multimap<std::string_view, std::pair<const Document*, const Counter*>>;

// Of several, the one that lies nearest.
const Document* other_file_with(const Diagnostic& finding, const Source& source,
                                const Definers& definers) {
  const auto nearness = [&](const Document& document) {
    const std::string& name = document.source.name;
    return std::mismatch(name.begin(), name.end(), source.name.begin(), source.name.end()).first -
           name.begin();
  };
  const Document* nearest = nullptr;
  const auto [first, last] = definers.equal_range(slice(source.text, finding.span));
  for (auto entry = first; entry != last; ++entry) {
    const auto [document, counter] = entry->second;
    std::vector<std::string> listed;
    append_architectures(*counter, listed);
    const auto& wanted = finding.architectures;
    const bool fits =
        wanted.empty() || std::find_first_of(listed.begin(), listed.end(), wanted.begin(),
                                             wanted.end()) != listed.end();
    if (fits && document->source.name != source.name &&
        (nearest == nullptr || nearness(*document) > nearness(*nearest))) {
      nearest = document;
    }
  }
  return nearest;
}

void remove_diagnostics(FileReport& file,
                        const std::function<bool(const Diagnostic&)>& is_unwanted) {
  file.diagnostics.erase(
      std::remove_if(file.diagnostics.begin(), file.diagnostics.end(), is_unwanted),
      file.diagnostics.end());
}

}  // namespace

void point_to_other_files(Report& report, const std::vector<DocumentPtr>& documents) {
  if (report.files.size() < 2) return;
  std::set<const Source*> tables;
  for (const FileReport& file : report.files) {
    if (file.is_whole_table) tables.insert(file.source.get());
  }
  Definers definers;
  for (const DocumentPtr& document : documents) {
    for (const Counter& counter : document->counters) {
      definers.insert({counter.name.value, {document.get(), &counter}});
    }
  }
  for (FileReport& file : report.files) {
    remove_diagnostics(file, [&](const Diagnostic& one) {
      return one.rule == Rule::UnknownMention &&
             other_file_with(one, *file.source, definers) != nullptr;
    });
    for (Diagnostic& finding : file.diagnostics) {
      const bool is_unknown =
          finding.rule == Rule::UnknownCounter && finding.severity == Severity::Error;
      const Document* other =
          is_unknown ? other_file_with(finding, *file.source, definers) : nullptr;
      if (other == nullptr) continue;
      const std::string name = printable(other->source.name);
      finding.notes = {fmt::format("{} defines it", name)};
      finding.help = tables.count(&other->source) > 0
                         ? fmt::format("if the profiler loads that table, pass --table {}", name)
                         : fmt::format(
                               "give that file to rocprofv3 and to the check with -E {}, or list "
                               "it under 'extra-counters'",
                               name);
      finding.fix.reset();
    }
  }
}

void keep_one_call_for_target(Report& report) {
  bool has_one = false;
  for (FileReport& file : report.files) {
    remove_diagnostics(file, [&](const Diagnostic& one) {
      return one.rule == Rule::NeedsTarget && one.severity == Severity::Note &&
             std::exchange(has_one, true);
    });
  }
}

}  // namespace countercheck
