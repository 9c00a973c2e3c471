#include "jobs/events/event_names.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "check/merge.hpp"
#include "check/rules/advice.hpp"
#include "check/rules/wording.hpp"
#include "jobs/events/event_name.hpp"
#include "model/analysis/slots.hpp"

namespace countercheck {
namespace {

EventVerdict verdict_of(Diagnostic fault) {
  const bool is_malformed = fault.rule == Rule::MalformedEvent;
  return {is_malformed ? EventStatus::Malformed : EventStatus::NoSuchEvent, {std::move(fault)}};
}

EventVerdict no_such_event(Span span, std::string message, std::string help) {
  return verdict_of(make_diagnostic(Rule::NoSuchEvent, span, std::move(message), std::move(help)));
}

std::optional<EventVerdict> judge_key(const Qualifier& qualifier, const Target& target) {
  if (qualifier.key == "device") {
    if (!target.device_count || qualifier.value < *target.device_count) return std::nullopt;
    return no_such_event(qualifier.span,
                         fmt::format("there is no device {}: the machine has {}", qualifier.value,
                                     pluralize(*target.device_count, "GPU")),
                         "devices count from 0, among the GPUs only");
  }
  if (find_dimension(qualifier.key)) return std::nullopt;
  const auto dimension = suggest_dimension(qualifier.key);
  const auto suggestion = dimension ? name_of(*dimension) : nearest(qualifier.key, {"device"});
  return no_such_event(
      qualifier.span,
      fmt::format("unknown qualifier {}: PAPI would ignore it", quote(qualifier.key)),
      suggestion.empty() ? "the qualifiers are 'device' and the counter's dimensions"
                         : did_you_mean(suggestion));
}

std::optional<EventVerdict> judge_index(const Qualifier& qualifier, Dimension dimension,
                                        const Symbol& counter, const ShapeInfo& value,
                                        const Gpu& gpu, bool names_xcc) {
  const Shape& shape = value.declared;
  const std::uint32_t size = shape[dimension];
  if (size == 0) {
    return no_such_event(qualifier.span,
                         fmt::format("{} has no {} on {}: PAPI would ignore it and give the sum",
                                     quote(counter.name), qualifier.key, truncated(gpu.name)),
                         "its dimensions are " + describe(shape));
  }
  if (qualifier.value < size || !shape.sized) return std::nullopt;
  std::string help = fmt::format("use an index below {}", size);
  if (dimension == Dimension::ShaderEngine && !names_xcc && size < gpu.topology->engines &&
      qualifier.value / size < shape[Dimension::Xcc]) {
    help =
        fmt::format("from ROCm 7.0 on, engines count within one XCC: write DIMENSION_XCC={}:{}={}",
                    qualifier.value / size, qualifier.key, qualifier.value % size);
  }
  EventVerdict verdict =
      no_such_event(qualifier.span,
                    fmt::format("{} of {} runs from 0 to {} on {}", qualifier.key,
                                quote(counter.name), size - 1, truncated(gpu.name)),
                    help);
  if (is_size_in_doubt(value, dimension)) {
    verdict.status = EventStatus::Ok;
    verdict.diagnostics.front().severity = Severity::Warning;
    verdict.diagnostics.front().notes.emplace_back(note_on_doubtful_size);
  }
  return verdict;
}

EventVerdict judge_on(const Gpu& gpu, ArchitectureContext& context, const Symbol& counter,
                      const std::vector<Qualifier>& qualifiers) {
  const ShapeInfo value = ShapeInference(context.scope, context.hardware, gpu).shape_of(counter);
  const bool names_xcc =
      std::any_of(qualifiers.begin(), qualifiers.end(),
                  [](const Qualifier& one) { return find_dimension(one.key) == Dimension::Xcc; });
  EventVerdict result;
  for (const Qualifier& qualifier : qualifiers) {
    const auto dimension = find_dimension(qualifier.key);
    if (!dimension || !value.known) continue;
    if (auto verdict = judge_index(qualifier, *dimension, counter, value, gpu, names_xcc)) {
      result = std::move(*verdict);
      if (result.status != EventStatus::Ok) break;
    }
  }
  return result;
}

// Without a device, PAPI takes the first GPU, and rocprofiler-systems takes all.
std::map<std::uint64_t, std::vector<EventUse>> events_by_device(
    const std::vector<std::string_view>& names, ArchitectureContext& context) {
  std::map<std::uint64_t, std::vector<EventUse>> by_device{{0, {}}};
  std::vector<EventUse> on_all;
  for (const auto name : names) {
    const bool is_papi = starts_with(name, papi_prefix);
    const EventName parsed = parse_event_name(name, syntax_of(name));
    const Symbol* symbol = context.scope.resolve(slice(name, parsed.counter));
    if (symbol == nullptr || !symbol->resolved) continue;
    std::vector<EventUse>* events = is_papi ? &by_device[0] : &on_all;
    for (const Qualifier& qualifier : parsed.qualifiers) {
      if (qualifier.key == "device") events = &by_device[qualifier.value];
    }
    for (const EventUse event : context.events.events_of(*symbol)) events->push_back(event);
  }
  sort_and_deduplicate(on_all);
  for (auto& [device, events] : by_device) {
    events.insert(events.end(), on_all.begin(), on_all.end());
  }
  return by_device;
}

// An event exists if any GPU of the target has it; a note then names one that does not.
EventVerdict verdict_on_all(std::vector<EventVerdict> verdicts) {
  const auto is_ok = [](const EventVerdict& one) { return one.status == EventStatus::Ok; };
  const auto good = std::find_if(verdicts.begin(), verdicts.end(), is_ok);
  const auto bad = std::find_if_not(verdicts.begin(), verdicts.end(), is_ok);
  if (good == verdicts.end()) return *bad;
  if (bad != verdicts.end()) {
    const Diagnostic& reason = bad->diagnostics.front();
    add(good->diagnostics, Rule::DependsOnGpu, reason.span,
        "this exists on only some GPUs of the target", "name your GPU with --gpu")
        .notes.push_back(reason.message);
  }
  return *good;
}

}  // namespace

std::string_view name_of(EventStatus status) {
  if (status == EventStatus::Ok) return "ok";
  return status == EventStatus::NoSuchEvent ? "no-such-event" : "malformed";
}

EventResolver::EventResolver(const Target& target)
    : target_(target), architectures_(usual_first(candidate_architectures(target))) {}

ArchitectureContext& EventResolver::context_for(const std::string& architecture) {
  return contexts_.try_emplace(architecture, target_, architecture).first->second;
}

EventVerdict EventResolver::resolve(std::string_view name, EventSyntax syntax) {
  const EventName parsed = parse_event_name(name, syntax);
  if (parsed.counter_fault) return verdict_of(*parsed.counter_fault);
  const Span span = parsed.counter;
  const auto counter = slice(name, span);
  std::vector<std::pair<ArchitectureContext*, const Symbol*>> found;
  for (const std::string& architecture : architectures_) {
    ArchitectureContext& context = context_for(architecture);
    if (const Symbol* symbol = context.scope.resolve(counter)) found.emplace_back(&context, symbol);
  }
  if (found.empty()) {
    const std::string where =
        target_.architectures.empty() ? "any architecture" : in_prose(target_.architectures);
    EventVerdict verdict =
        no_such_event(span, fmt::format("{} does not exist on {}", quote(counter), where), "");
    if (!architectures_.empty()) {
      Scope& scope = context_for(architectures_.front()).scope;
      Diagnostic& diagnostic = verdict.diagnostics.front();
      Finding finding(diagnostic);
      NameAdvisor(scope, target_).advise(finding, counter);
      finding.architectures = {scope.architecture()};
      diagnostic = merge({std::move(finding)}).front();
      diagnostic.architectures.clear();
    }
    return verdict;
  }

  if (parsed.qualifier_fault) return verdict_of(*parsed.qualifier_fault);
  for (const Qualifier& qualifier : parsed.qualifiers) {
    if (auto verdict = judge_key(qualifier, target_)) return *verdict;
  }
  if (target_.device_count == 0) {
    return no_such_event(span, "the machine has no GPU", "");
  }
  std::vector<EventVerdict> verdicts;
  for (const auto& [context, symbol] : found) {
    for (const Gpu& gpu : gpus_for(target_, context->scope.architecture())) {
      verdicts.push_back(judge_on(gpu, *context, *symbol, parsed.qualifiers));
    }
  }
  EventVerdict verdict = verdict_on_all(std::move(verdicts));
  if (found.front().second->provisional) {
    describe_later_release(add(verdict.diagnostics, Rule::CounterOfLaterRelease, span, {}), counter,
                           target_);
  }
  if (!is_empty(parsed.index)) {
    add(verdict.diagnostics, Rule::IgnoredIndex, parsed.index,
        "rocprofiler-systems drops the index, and reports the sum of all instances",
        "remove the index")
        .severity = Severity::Warning;
  }
  return verdict;
}

Diagnostics EventResolver::check_slots(std::string_view list,
                                       const std::vector<std::string_view>& names) {
  FindingCollector findings;
  for (const std::string& architecture : target_.architectures) {
    ArchitectureContext& context = context_for(architecture);
    for (auto& [device, events] : events_by_device(names, context)) {
      sort_and_deduplicate(events);
      for (const SlotUse& use : count_slots(events, context.hardware)) {
        if (!is_overfull(use)) continue;
        Finding finding(Rule::TooManyEvents, make_span(0, list.size()));
        finding.severity = Severity::Warning;
        finding.cause = use.block;
        finding.message = fmt::format("together these events need {} slots of {}, which has {} on ",
                                      use.used, use.block, use.limit);
        finding.message_after_architectures = ": they cannot be collected in one run";
        finding.help = "split the list; 'countercheck plan NAMES' finds the fewest runs";
        findings.report(std::move(finding), architecture);
      }
    }
  }
  return merge(findings.take());
}

}  // namespace countercheck
