#include "collect/needed_definitions.hpp"

#include "base/error.hpp"
#include "model/catalog/behaviour.hpp"
#include "model/definitions/writer.hpp"

namespace countercheck {

std::string needed_definitions(const std::vector<PlannedJob>& jobs, const Plan& plan,
                               Target target) {
  target.extras = plan.definitions;
  const std::string& architecture = only_architecture(target);
  ArchitectureContext context(target, architecture);
  for (const PlannedJob& job : jobs) {
    for (const Pass& group : job.groups) {
      for (const std::string& request : group.counters) {
        context.scope.resolve(parse_requested_name(request).counter);
      }
    }
  }
  std::vector<CounterDraft> drafts;
  for (const Symbol* symbol : context.scope.linked()) {
    const DefinitionSite& place = symbol->site;
    if (place.document != nullptr) {
      add_draft(drafts, *place.counter, *place.definition, architecture);
    }
  }
  if (drafts.empty()) return {};
  const DefinitionFormat format = format_of(target.release);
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
