#include "check/spare_text.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"

namespace countercheck {
namespace {

bool removes_duplicate(const Diagnostic& one) {
  return one.rule == Rule::DuplicateCounter && has_safe_fix(one);
}

void keep_what_is_needed(Diagnostics& diagnostics, const FileReport& use) {
  const auto is_spare = [&](const Edit& edit) {
    return std::binary_search(use.spare.begin(), use.spare.end(), edit.span);
  };
  for (Diagnostic& found : diagnostics) {
    if (!removes_duplicate(found) ||
        std::all_of(found.fix->edits.begin(), found.fix->edits.end(), is_spare)) {
      continue;
    }
    found.fix.reset();
    found.help =
        "another use of this file may need it; 'countercheck run' skips it where it is spare";
  }
}

}  // namespace

std::vector<Span> spare_text(const Diagnostics& diagnostics) {
  std::vector<Span> spare;
  for (const Diagnostic& one : diagnostics) {
    if (!removes_duplicate(one)) continue;
    for (const Edit& edit : one.fix->edits) spare.push_back(edit.span);
  }
  std::sort(spare.begin(), spare.end());
  return spare;
}

void keep_needed_duplicates(Report& report, const std::vector<FileReport>& uses) {
  std::multimap<FileIdentity, FileReport*> with_spare_text;
  for (FileReport& file : report.files) {
    if (file.spare.empty()) continue;
    if (const FileIdentity identity = identity_of(file.source->name)) {
      with_spare_text.emplace(identity, &file);
    }
  }
  if (with_spare_text.empty()) return;
  const auto consult = [&](const FileReport& use) {
    const auto [first, last] = with_spare_text.equal_range(identity_of(use.source->name));
    for (auto one = first; one != last; ++one) keep_what_is_needed(one->second->diagnostics, use);
  };
  std::for_each(report.files.begin(), report.files.end(), consult);
  std::for_each(uses.begin(), uses.end(), consult);
}

}  // namespace countercheck
