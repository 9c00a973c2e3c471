#include "base/text.hpp"
#include "capi/report.hpp"
#include "collect/needed_definitions.hpp"
#include "collect/plan_list.hpp"
#include "collect/plan_output.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_plan {
  std::vector<std::vector<std::string>> passes;
  std::vector<std::vector<BlockSlots>> slots;
  std::size_t lower_bound = 0;
  std::string definitions;
  countercheck_report report;
};

namespace {

// Each error on a line, with its place if that is in a file.
Failure failure_of(const Report& report, const CounterList& names) {
  countercheck_status status = COUNTERCHECK_HAS_ERRORS;
  std::vector<std::string> lines;
  for (const FileReport& file : report.files) {
    const Source& source = *file.source;
    const bool is_argument = &source == &names.input->source;
    for (const Diagnostic& finding : file.diagnostics) {
      if (finding.severity != Severity::Error) continue;
      if (is_argument && finding.rule == Rule::UnknownCounter) status = COUNTERCHECK_NOT_FOUND;
      const std::string place = printable(source.name) + ":" +
                                std::to_string(position_of(source, finding.span.begin).line) + ": ";
      lines.push_back((is_argument ? "" : place) + reason_in(Diagnostics{finding}));
    }
  }
  return {status, join(lines, "\n")};
}

}  // namespace

countercheck_status countercheck_plan_new(const countercheck_context* context,
                                          const char* const* names, size_t count,
                                          countercheck_plan** plan, countercheck_error** error) {
  return create(plan, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_plan& made) {
    require(context != nullptr && names != nullptr);
    std::vector<std::string> wanted;
    for (size_t i = 0; i < count; ++i) {
      require(names[i] != nullptr);
      wanted.emplace_back(names[i]);
    }
    const Settings& settings = all_settings_of(*context);
    wanted = expand_patterns(wanted, all_targets(settings));
    require(!wanted.empty(), "there is no counter to plan");
    const CounterList list = list_of_names(wanted);
    const PlanOutcome outcome = plan_list(list, settings);
    if (!outcome.plan) throw failure_of(outcome.report, list);
    for (const PlannedJob& job : outcome.plan->jobs) {
      made.passes.push_back(job.groups.front().counters);
      auto& slots = made.slots.emplace_back();
      for (const SlotUse& use : job.groups.front().slots) {
        slots.push_back({std::string(use.block), use.used, use.limit});
      }
    }
    made.lower_bound = outcome.plan->lower_bound;
    if (outcome.plan->helper_definitions) {
      made.definitions =
          needed_definitions(outcome.plan->jobs, *outcome.plan, all_targets(settings));
    }
    fill_report(made.report, outcome.report, render_plan(*outcome.plan, outcome.report),
                render_json(outcome));
  });
}

void countercheck_plan_free(countercheck_plan* plan) { delete plan; }

size_t countercheck_plan_pass_count(const countercheck_plan* plan) {
  return plan != nullptr ? plan->passes.size() : 0;
}

size_t countercheck_plan_lower_bound(const countercheck_plan* plan) {
  return plan != nullptr ? plan->lower_bound : 0;
}

size_t countercheck_plan_counter_count(const countercheck_plan* plan, size_t pass) {
  return pass < countercheck_plan_pass_count(plan) ? plan->passes[pass].size() : 0;
}

const char* countercheck_plan_counter(const countercheck_plan* plan, size_t pass, size_t index) {
  return index < countercheck_plan_counter_count(plan, pass) ? plan->passes[pass][index].c_str()
                                                             : nullptr;
}

const char* countercheck_plan_block(const countercheck_plan* plan, size_t pass, size_t index,
                                    uint32_t* used, uint32_t* limit) {
  const auto* slots =
      pass < countercheck_plan_pass_count(plan) ? item_at(plan->slots[pass], index) : nullptr;
  if (used != nullptr) *used = slots != nullptr ? slots->used : 0;
  if (limit != nullptr) *limit = slots != nullptr ? slots->limit : 0;
  return slots != nullptr ? slots->block.c_str() : nullptr;
}

const char* countercheck_plan_definitions(const countercheck_plan* plan) {
  return plan != nullptr ? plan->definitions.c_str() : nullptr;
}

const countercheck_report* countercheck_plan_report(const countercheck_plan* plan) {
  return plan != nullptr ? &plan->report : nullptr;
}
