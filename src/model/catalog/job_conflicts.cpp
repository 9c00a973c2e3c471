#include "model/catalog/job_conflicts.hpp"

namespace countercheck {
namespace {

using Text = std::string_view;

constexpr JobConflict job_conflicts_row(Text key, Text other, Text only_with, Text releases) {
  return {key, other, only_with == "-" ? "" : only_with, range_field(releases)};
}

constexpr JobConflict conflicts[] = {
#include "job_conflicts.inc"
};

}  // namespace

std::vector<JobConflict> job_conflicts(const Release& release) {
  std::vector<JobConflict> found;
  for (const JobConflict& conflict : conflicts) {
    if (covers(conflict.releases, release.version)) found.push_back(conflict);
  }
  return found;
}

}  // namespace countercheck
