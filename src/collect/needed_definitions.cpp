#include "collect/needed_definitions.hpp"

#include <map>

#include "base/error.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

namespace {

// All definitions of one name go into one entry, as the format of ROCm 6.4 needs it.
std::vector<CounterDraft> drafts_for(const std::vector<PlannedJob>& jobs, const Targets& targets) {
  std::vector<std::string_view> names;
  std::map<std::string_view, std::map<std::string, DefinitionSite>> sites;
  for (ArchitectureContext& context : contexts_for(targets)) {
    for (const PlannedJob& job : jobs) {
      for (const Pass& group : job.groups) {
        for (const std::string& request : group.counters) {
          context.scope.resolve(parse_requested_name(request).counter);
        }
      }
    }
    for (const Symbol* symbol : context.scope.linked()) {
      if (symbol->site.document == nullptr) continue;
      if (sites.count(symbol->name) == 0) names.push_back(symbol->name);
      sites[symbol->name].emplace(context.scope.architecture(), symbol->site);
    }
  }
  std::vector<CounterDraft> drafts;
  for (const auto name : names) {
    for (const auto& [architecture, site] : sites[name]) {
      add_draft(drafts, *site.counter, *site.definition, architecture);
    }
  }
  return drafts;
}

}  // namespace

std::string needed_definitions(const std::vector<PlannedJob>& jobs, const Plan& plan,
                               const Targets& targets) {
  std::vector<CounterDraft> drafts = drafts_for(jobs, with_extras(targets, plan.definitions));
  if (drafts.empty()) return {};
  const DefinitionFormat format = format_of(targets.front()->release);
  for (const auto& target : targets) {
    if (format_of(target->release) == format) continue;
    throw Error("these releases read definitions in different formats: make a plan for each");
  }
  std::string text = write_definitions(drafts, format);
  if (text.size() <= max_extra_file_bytes) return text;
  for (CounterDraft& draft : drafts) draft.description.clear();
  text = write_definitions(drafts, format);
  if (text.size() <= max_extra_file_bytes) return text;
  throw Error(
      "even without descriptions, the definitions that this run needs are over the 131,039 bytes "
      "that -E takes: ask for fewer counters");
}

}  // namespace countercheck
