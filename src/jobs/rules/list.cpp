#include "jobs/rules/list.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/utf8.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/errata.hpp"
#include "check/rules/offers.hpp"
#include "check/rules/wording.hpp"
#include "jobs/rules/launcher.hpp"
#include "jobs/rules/mentions.hpp"
#include "jobs/rules/written_files.hpp"
#include "model/analysis/context.hpp"
#include "model/analysis/metrics.hpp"
#include "model/analysis/slots.hpp"
#include "model/catalog/traits.hpp"

namespace countercheck {
namespace {

/// One architecture with one job's definitions.
struct JobContext {
  JobContext(const Target& target, const std::string& architecture, const Document* definitions,
             NameKinds kinds)
      : context(target, architecture, definitions),
        advisor(context.scope, target, kinds),
        faults(context.units, target.release),
        errata(context.scope, target, faults) {}

  ArchitectureContext context;
  NameAdvisor advisor;
  KnownFaults faults;
  ErrataCheck errata;
};

/// A counter that a group asks for.
struct RequestedCounter {
  const Request* request;
  const Symbol* symbol;
  std::optional<std::uint64_t> device;
};

// For "TCC_HIT[5]", as the older rocprof took it.
std::string help_for_index(std::string_view name, ArchitectureContext& context) {
  const auto parts = split(name, "[]");
  const Symbol* counter = parts.size() == 2 ? context.scope.resolve(parts[0]) : nullptr;
  const auto index = counter != nullptr ? parse_decimal(parts[1]) : std::nullopt;
  std::string definition = "with select()";
  if (index && counter->kind == SymbolKind::Hardware) {
    const ShapeInfo value = context.shapes.shape_of(*counter);
    const bool has_instances =
        value.known && value.shape.sized && value.shape[Dimension::Instance] > 1;
    const std::string formula =
        has_instances ? formula_for_instance(parts[0], value.shape, *index) : "";
    if (has_instances && is_good_formula(context.scope, context.target, formula)) {
      definition = "as " + formula;
    }
  }
  return fmt::format(
      "an index is taken as part of the name: define a counter {}, and pass it with -E",
      definition);
}

std::string help_for_habit(std::string_view name, ArchitectureContext& context) {
  if (parse_decimal(name)) return "for several GPUs, repeat the name: NAME:device=0 NAME:device=1";
  if (ends_with(name, ".yaml") || ends_with(name, ".txt") || ends_with(name, ".json")) {
    return "this looks like a file: name it before --pmc, or with -E or -i";
  }
  if (contains(name, no_break_space)) {
    return "a no-break space does not separate names: type a plain one";
  }
  if (name.find_first_of("\"'") != std::string_view::npos) {
    return "quotes are taken as part of the name: remove them";
  }
  return contains(name, "[") ? help_for_index(name, context) : "";
}

class ListCheck {
 public:
  ListCheck(const CounterList& list, const Target& target, NameKinds kinds)
      : list_(list), input_(*list.input), target_(target), usual_kinds_(kinds) {}

  void check_job(const Job& job) {
    are_all_names_defined_ = !job.has_unknown_definitions;
    is_own_run_ = job.is_own_run;
    kinds_ = job.is_own_run ? NameKinds::CountersAndMetrics : usual_kinds_;
    std::vector<JobContext*> contexts;
    for (const std::string& name :
         job.architecture.empty() ? architectures_ : std::vector{job.architecture}) {
      const Document* own = job.definitions.get();
      contexts.push_back(
          &contexts_.try_emplace({own, name, kinds_}, target_, name, own, kinds_).first->second);
    }
    has_target_ = !target_.architectures.empty() || !job.architecture.empty();
    if (!has_target_) {
      if (contexts.empty()) return;
      for (const Group& group : job.groups) resolve(group, contexts);
      check_thread_trace(job.thread_trace_counters, contexts);
      return;
    }
    for (JobContext* context : contexts) {
      for (const Group& group : job.groups) {
        const std::vector<RequestedCounter> wanted = resolve(group, {context});
        if (!job.is_own_run) check_slots(group, wanted, *context);
      }
      check_thread_trace(job.thread_trace_counters, {context});
    }
  }

  Findings take() { return findings_.take(); }

 private:
  void report(Finding finding, const JobContext& job) {
    findings_.report(std::move(finding), has_target_ ? job.context.scope.architecture() : "");
  }

  const char* planner() const {
    return input_.kind == InputKind::Script ? "countercheck plan NAMES" : "countercheck plan -i";
  }

  const Symbol* find(const RequestedName& name, const std::vector<JobContext*>& jobs) const {
    for (JobContext* job : jobs) {
      Scope& scope = job->context.scope;
      if (const Symbol* symbol = scope.resolve(name.counter)) return symbol;
      if (kinds_ == NameKinds::CountersAndMetrics &&
          why_metric_is_missing(name.counter, scope).empty()) {
        if (const Symbol* metric = scope.resolve_for_metric(name.counter)) return metric;
      }
    }
    return nullptr;
  }

  // A name is good if any of the contexts has it.
  std::vector<RequestedCounter> resolve(const Group& group, const std::vector<JobContext*>& jobs) {
    std::vector<RequestedCounter> wanted;
    JobContext& first = *jobs.front();
    for (const Request& request : group.requests) {
      if (findings_.is_full()) break;
      if (is_own_run_ && (is_set_name(request.text) || has_wildcard(request.text))) {
        check_set_or_pattern(request, jobs);
        continue;
      }
      const auto& names = request.names;
      const bool exist = std::all_of(names.begin(), names.end(), [&](const RequestedName& name) {
        return find(name, jobs) != nullptr;
      });
      if (request.is_unmatched_pattern) {
        report_unmatched(request, first);
      } else if (names.size() > 1 || has_wildcard(request.text)) {
        report_split(request, exist && names.size() > 1, first);
      } else if (!exist) {
        report_unknown(request, first);
      }
      if (!exist) continue;
      for (const RequestedName& name : names) {
        wanted.push_back({&request, find(name, jobs), name.device});
        check_name(wanted.back(), name, first);
      }
    }
    return wanted;
  }

  // Each is NAME or NAME:SIMD_MASK (rocprofiler-sdk-tool/config.cpp: parse_att_counters).
  void check_thread_trace(const std::vector<Request>& requests,
                          const std::vector<JobContext*>& jobs) {
    for (const Request& request : requests) {
      if (request.names.size() > 1) continue;
      const Symbol* symbol = find(request.names.front(), jobs);
      if (symbol == nullptr) report_unknown(request, *jobs.front());
      if (symbol == nullptr || symbol->kind == SymbolKind::Broken || symbol->block == "SQ") {
        continue;
      }
      Finding finding(Rule::InvalidJob, request.span, symbol->name);
      finding.severity = Severity::Warning;
      finding.message =
          fmt::format("thread trace samples only hardware counters of block SQ, and {} is none",
                      quote(symbol->name));
      finding.help = "collect it with 'pmc', in another run";
      report(std::move(finding), *jobs.front());
    }
  }

  void check_set_or_pattern(const Request& request, const std::vector<JobContext*>& jobs) {
    if (!are_all_names_defined_) return;
    const std::string_view word = request.names.front().counter;
    Finding finding(Rule::UnknownCounter, request.span);
    for (JobContext* job : jobs) {
      const auto names = job->context.scope.counter_names();
      if (std::any_of(names.begin(), names.end(),
                      [&](std::string_view name) { return matches_pattern(name, word); })) {
        return;
      }
      try {
        if (is_set_name(word) && !require_members(word, job->context.scope).empty()) return;
      } catch (const Error& error) {
        finding.message = error.what();
      }
    }
    if (finding.message.empty()) return report_unmatched(request, *jobs.front());
    report(std::move(finding), *jobs.front());
  }

  // A script may choose its names by the GPU that it finds.
  void allow_for_other_gpus(Finding& finding, const Request& request, const Scope& scope) {
    if (!request.is_from_branch && !lies_in_branch(list_, request.span)) return;
    if (!named_architectures_) named_architectures_ = architectures_named_in(input_.source.text);
    std::set<std::string> others = *named_architectures_;
    others.erase(scope.architecture());
    if (const std::string meant = named_architecture_with(finding.counter, others);
        !meant.empty()) {
      finding.severity = Severity::Note;
      finding.notes.push_back(fmt::format(
          "this branch is taken to be for {}, which the script names", truncated(meant)));
    } else if (request.is_from_branch && target_.table.has_name(finding.counter)) {
      finding.severity = Severity::Warning;
      finding.notes.emplace_back("that does no harm if this branch runs only on other GPUs");
    }
  }

  void report_unmatched(const Request& request, const JobContext& job) {
    Finding finding(Rule::UnknownCounter, request.span);
    finding.message = "no counter of ";
    finding.message_after_architectures = " matches " + quote(request.text);
    finding.help = "patterns are case-sensitive; 'countercheck list' shows the names";
    report(std::move(finding), job);
  }

  void report_split(const Request& request, bool harmless, const JobContext& job) {
    std::vector<std::string> quoted;
    quoted.reserve(request.names.size());
    for (const RequestedName& name : request.names) quoted.push_back(quote(name.text));
    Finding finding(Rule::SplitName, request.span);
    finding.message = fmt::format("rocprofv3 splits names at punctuation, and reads {} as {}",
                                  quote(request.text), in_prose(quoted));
    finding.help =
        has_wildcard(request.text)
            ? "a list takes no patterns; 'countercheck plan' takes those that match counters, and "
              "writes the list"
            : "a list takes only names: define a formula as a counter, and pass it with -E";
    if (harmless) finding.severity = Severity::Warning;
    report(std::move(finding), job);
  }

  void report_missing_table(const JobContext& job) {
    Finding finding(Rule::UnknownArchitecture, {});
    finding.severity = Severity::Error;
    finding.message = fmt::format("the {} has no counters for ", describe_table(target_));
    finding.message_after_architectures = "";
    finding.help = advice_on_release_with(job.context.scope.architecture(), target_.release)
                       .value_or(advice_on_newer_tables);
    report(std::move(finding), job);
  }

  // rocprofiler-sdk-tool/tool.cpp: construct_counter_collection_profile.
  void report_unknown(const Request& request, JobContext& job) {
    if (!are_all_names_defined_) return;
    const char* consequence =
        kinds_ == NameKinds::Counters ? "rocprofv3 warns, and runs without it" : "";
    const std::string_view name = request.names.front().counter;
    const Scope& scope = job.context.scope;
    if (has_target_ && !target_.table.has_architecture(scope.architecture()) &&
        target_.table.has_name(name)) {
      return report_missing_table(job);
    }
    const auto report_cause = [&](Finding cause) { report(std::move(cause), job); };
    Finding finding(Rule::UnknownCounter, request.span, name);
    if (job.advisor.blames_architecture(name, request.span, report_cause)) {
      finding.follows_from = Rule::UnknownArchitecture;
    }
    if (has_target_) {
      describe_missing(finding, name, scope, consequence);
    } else {
      finding.message = quote(name) + " does not exist on any architecture";
      finding.consequence = consequence;
    }
    finding.help = help_for_habit(name, job.context);
    const auto suggestion = finding.help.empty() ? job.advisor.advise(finding, name) : "";
    allow_for_other_gpus(finding, request, scope);
    if (finding.help == advice_on_newer_tables) {
      finding.notes.emplace_back(
          "a counter of your own needs its file, with -E or 'extra-counters'");
    }
    if (!suggestion.empty() && slice(input_.source.text, request.span) == request.text) {
      finding.fix = guessed_fix(request.span,
                                std::string(suggestion).append(request.names.front().qualifier));
    }
    report(std::move(finding), job);
  }

  // Why a name's qualifier is wrong, if it is (lib/output/metadata.cpp: metadata::init).
  std::string qualifier_fault(const RequestedName& name) const {
    if (name.device) {
      const bool exists = !target_.device_count || *name.device < *target_.device_count;
      return exists
                 ? ""
                 : fmt::format("there is no device {}, so this is never collected", *name.device);
    }
    if (name.qualifier.empty()) return {};
    return starts_with(name.qualifier, device_qualifier)
               ? "the device is not a number: rocprofv3 aborts"
               : "rocprofv3 takes no qualifier but ':device=N', so it never finds this name";
  }

  void check_name(const RequestedCounter& wanted, const RequestedName& name, JobContext& job) {
    const Symbol& symbol = *wanted.symbol;
    const Span span = wanted.request->span;
    if (has_target_) {
      for (Finding& finding : job.errata.findings_on(symbol, span)) report(std::move(finding), job);
    }
    if (std::string fault = qualifier_fault(name); !fault.empty()) {
      Finding finding(Rule::InvalidDevice, span, symbol.name);
      finding.message = std::move(fault);
      finding.help = fmt::format("write {0}:device=0, or {0} for all GPUs", truncated(symbol.name));
      report(std::move(finding), job);
    }
    if (has_trait(symbol.name, Trait::AccumulatesPrevious)) {
      Finding finding(Rule::AccumPrev, span, symbol.name);
      describe_accum_prev(finding, symbol.name);
      report(std::move(finding), job);
    }
    if (symbol.provisional) {
      Finding finding(Rule::CounterOfLaterRelease, span, symbol.name);
      describe_later_release(finding, symbol.name, target_);
      report(std::move(finding), job);
    }
  }

  // Each GPU has its own slots, and takes the names without a device too.
  void check_slots(const Group& group, const std::vector<RequestedCounter>& wanted,
                   JobContext& job) {
    constexpr std::size_t most_devices = 64;
    std::set<std::optional<std::uint64_t>> devices;
    for (const RequestedCounter& one : wanted) {
      if (one.device && devices.size() < most_devices) devices.insert(one.device);
    }
    if (devices.empty()) devices.insert(std::nullopt);
    for (const auto& device : devices) {
      std::map<EventUse, const RequestedCounter*> requesters;
      bool is_hopeless = false;
      for (const RequestedCounter& one : wanted) {
        if (!one.symbol->resolved || one.symbol->is_metric ||
            (one.device && one.device != device)) {
          continue;
        }
        // A second counter with very many events would cost much, and change no verdict.
        if (job.context.events.has_very_many(*one.symbol) && std::exchange(is_hopeless, true)) {
          continue;
        }
        for (const EventUse event : job.context.events.events_of(*one.symbol)) {
          requesters.emplace(event, &one);
        }
      }
      check_pass(group, requesters, job);
    }
  }

  void check_pass(const Group& group, const std::map<EventUse, const RequestedCounter*>& requesters,
                  const JobContext& job) {
    std::vector<EventUse> events;
    events.reserve(requesters.size());
    for (const auto& [event, requester] : requesters) events.push_back(event);
    for (const auto& [a, b] : find_clashes(events)) {
      const auto [first, second] = std::minmax(requesters.at(a), requesters.at(b));
      if (first == second) continue;  // The definition's own fault.
      Finding finding(rule_of_clash(a, b), second->request->span, second->symbol->name);
      finding.concern = Concern::ListFile;
      finding.severity = Severity::Error;
      finding.message = fmt::format("{} and {} conflict in one pass", quote(first->symbol->name),
                                    quote(second->symbol->name));
      finding.notes.push_back(describe_clash(a, b));
      finding.related.push_back({first->request->span, "the other one"});
      finding.help = fmt::format("put them in separate passes; '{}' does that", planner());
      report(std::move(finding), job);
    }
    for (const SlotUse& use : count_slots(events, job.context.hardware)) {
      if (is_overfull(use)) report_overfull(group, use, requesters, job);
    }
  }

  void report_overfull(const Group& group, const SlotUse& use,
                       const std::map<EventUse, const RequestedCounter*>& requesters,
                       const JobContext& job) {
    Finding finding(Rule::TooManyEvents, group.span);
    finding.concern = Concern::ListFile;
    // In a loop, one --pmc has other names in each turn.
    finding.cause = fmt::format("{} {}", use.block, group.requests.back().span.begin);
    if (!use.limit_measured) finding.severity = Severity::Warning;
    std::map<const RequestedCounter*, std::size_t> shares;
    bool hidden = false;
    for (const auto& [event, requester] : requesters) {
      if (slot_block_of(*event.counter, job.context.hardware) != use.block) continue;
      shares[requester] += event.mode == Accumulation::None ? 1 : 2;
      hidden |= event.mode != Accumulation::None;
    }
    std::vector<std::string> parts;
    parts.reserve(shares.size());
    for (const auto& [requester, slots] : shares) {
      parts.push_back(fmt::format("{} ({})", requester->symbol->name, slots));
    }
    finding.message = fmt::format("this pass needs {} slots of {}, which has {} on ", use.used,
                                  use.block, use.limit);
    finding.message_after_architectures = ": rocprofv3 aborts";
    finding.notes.push_back("they go to " + in_prose(parts, 16));
    if (hidden) finding.notes.emplace_back("an accumulate takes a hidden second slot");
    finding.help = fmt::format("split the pass; '{}' finds the fewest", planner());
    report(std::move(finding), job);
  }

  const CounterList& list_;
  const Input& input_;
  const Target& target_;
  NameKinds usual_kinds_;
  std::optional<std::set<std::string>> named_architectures_;

  // Of the job at hand.
  NameKinds kinds_ = NameKinds::Counters;
  bool are_all_names_defined_ = true;  // A name that is not found is a fault.
  bool is_own_run_ = false;
  bool has_target_ = false;

  FindingCollector findings_;
  std::vector<std::string> architectures_ = usual_first(candidate_architectures(target_));
  std::map<std::tuple<const Document*, std::string, NameKinds>, JobContext> contexts_;
};

}  // namespace

Findings check_list(const CounterList& list, const Target& target, Purpose purpose) {
  ListCheck check(list, target,
                  starts_collection(purpose) ? NameKinds::CountersAndMetrics : NameKinds::Counters);
  bool has_names = false;
  for (const Job& job : list.jobs) {
    check.check_job(job);
    for (const Group& group : job.groups) {
      has_names |= !group.requests.empty() && job.architecture.empty();
    }
  }
  Diagnostics diagnostics = list.diagnostics;
  check_launch(list, target.release, diagnostics);
  if (target.architectures.empty() && has_names) {
    add(diagnostics, Rule::NeedsTarget, {},
        "without a target, names need only exist on some GPU, and slots are not counted",
        "pass --arch or --gpu, or set one in .countercheck.yaml");
  }
  Findings findings = check.take();
  append(findings, diagnostics);
  for (Finding& finding : check_written_files(list, target, purpose)) {
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace countercheck
