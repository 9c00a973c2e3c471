#include "rules/event_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "catalog/architecture.hpp"
#include "rules/advice.hpp"
#include "rules/wording.hpp"
#include "support/suggest.hpp"

namespace countercheck {
namespace {

struct Qualifier {
  Span span;
  std::string_view key;
  std::uint64_t value;
};

EventVerdict failure(EventStatus status, Span span, std::string message, std::string help) {
  EventVerdict verdict{status, {}};
  add(verdict.diagnostics,
      status == EventStatus::Malformed ? Rule::MalformedEvent : Rule::NoSuchEvent, span,
      std::move(message), std::move(help));
  return verdict;
}

// Reads ":KEY=INTEGER…" from `at` on. Gives a verdict only if that is malformed.
std::optional<EventVerdict> read_qualifiers(std::string_view name, std::size_t at,
                                            std::vector<Qualifier>& qualifiers) {
  std::unordered_map<std::string_view, std::uint64_t> seen;
  while (at < name.size()) {
    const Span span = make_span(at + 1, std::min(name.find(':', at + 1), name.size()));
    const auto text = slice(name, span);
    const auto malformed = [&](const std::string& problem) {
      return failure(EventStatus::Malformed, span, problem,
                     "write each qualifier once, as ':KEY=' and decimal digits");
    };
    const auto sign = text.find('=');
    if (text.empty()) return malformed("a qualifier is empty");
    if (sign == 0 || sign == std::string_view::npos) {
      return malformed(fmt::format("the qualifier {} is not KEY=NUMBER", quote(text)));
    }
    const auto value = parse_decimal(text.substr(sign + 1));
    if (!value || *value > std::numeric_limits<int>::max()) {
      return malformed(
          fmt::format("{} is no index: PAPI misreads it, or aborts", quote(text.substr(sign + 1))));
    }
    const auto key = text.substr(0, sign);
    if (seen.emplace(key, *value).first->second != *value) {
      return malformed(fmt::format("{} is given two different values", quote(key)));
    }
    qualifiers.push_back({span, key, *value});
    at = span.end;
  }
  return std::nullopt;
}

std::optional<EventVerdict> judge_key(const Qualifier& qualifier, const Target& target) {
  if (qualifier.key == "device") {
    if (!target.device_count || qualifier.value < *target.device_count) return std::nullopt;
    return failure(EventStatus::NoSuchEvent, qualifier.span,
                   fmt::format("there is no device {}: the machine has {}", qualifier.value,
                               pluralize(*target.device_count, "GPU")),
                   "devices count from 0, among the GPUs only");
  }
  if (find_dimension(qualifier.key)) return std::nullopt;
  const auto dimension = suggest_dimension(qualifier.key);
  const auto suggestion = dimension ? name_of(*dimension) : nearest(qualifier.key, {"device"});
  return failure(EventStatus::NoSuchEvent, qualifier.span,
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
    return failure(EventStatus::NoSuchEvent, qualifier.span,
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
  EventVerdict verdict = failure(EventStatus::NoSuchEvent, qualifier.span,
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

// An event exists if any GPU of the target has it; a note then names one that does not.
EventVerdict merge(std::vector<EventVerdict> verdicts) {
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

Span without_index(std::string_view name, Span counter) {
  const auto text = slice(name, counter);
  const auto bracket = text.rfind('[');
  if (bracket == std::string_view::npos || !ends_with(text, "]") ||
      !parse_decimal(text.substr(bracket + 1, text.size() - bracket - 2))) {
    return counter;
  }
  return make_span(counter.begin, counter.begin + bracket);
}

}  // namespace

std::string_view name_of(EventStatus status) {
  if (status == EventStatus::Ok) return "ok";
  return status == EventStatus::NoSuchEvent ? "no-such-event" : "malformed";
}

EventResolver::EventResolver(const Target& target)
    : target_(target),
      architectures_(target.architectures.empty() ? architectures_with_counters(target)
                                                  : target.architectures) {
  // The profiler's users mostly have Instinct GPUs, so those word the reasons.
  std::stable_partition(architectures_.begin(), architectures_.end(),
                        [](const std::string& name) { return name == usual_architecture; });
}

ArchitectureContext& EventResolver::context_for(const std::string& architecture) {
  return contexts_.try_emplace(architecture, target_, architecture).first->second;
}

EventVerdict EventResolver::resolve(std::string_view name, bool allow_index) {
  const std::size_t start = starts_with(name, papi_prefix) ? papi_prefix.size() : 0;
  const Span written = make_span(start, std::min(name.find(':', start), name.size()));
  if (is_empty(written)) {
    return failure(EventStatus::Malformed, make_span(0, name.size()), "the counter's name is empty",
                   "write rocp_sdk:::NAME, such as rocp_sdk:::SQ_WAVES");
  }
  if (contains(slice(name, written), "rocp_sdk")) {
    return failure(EventStatus::Malformed, written, "'rocp_sdk' stands in the counter's name",
                   "give each event on its own, with one 'rocp_sdk:::' before it");
  }
  if (start == 0 && starts_with(name.substr(written.end), ":::")) {
    return failure(
        EventStatus::NoSuchEvent, written,
        fmt::format("{} is not the component for these counters", quote(slice(name, written))),
        "start the name with 'rocp_sdk:::'");
  }
  const Span span = allow_index ? without_index(name, written) : written;
  const auto counter = slice(name, span);
  std::vector<std::pair<ArchitectureContext*, const Symbol*>> found;
  for (const std::string& architecture : architectures_) {
    ArchitectureContext& context = context_for(architecture);
    if (const Symbol* symbol = context.scope.resolve(counter)) found.emplace_back(&context, symbol);
  }
  if (found.empty()) {
    const std::string where =
        target_.architectures.empty() ? "any architecture" : in_prose(architectures_);
    EventVerdict verdict =
        failure(EventStatus::NoSuchEvent, span,
                fmt::format("{} does not exist on {}", quote(counter), where), "");
    if (!architectures_.empty()) {
      NameAdvisor(context_for(architectures_.front()).scope, target_)
          .advise(verdict.diagnostics.front(), counter);
    }
    return verdict;
  }

  std::vector<Qualifier> qualifiers;
  if (auto verdict = read_qualifiers(name, written.end, qualifiers)) return *verdict;
  for (const Qualifier& qualifier : qualifiers) {
    if (auto verdict = judge_key(qualifier, target_)) return *verdict;
  }
  if (target_.device_count == 0) {
    return failure(EventStatus::NoSuchEvent, span, "the machine has no GPU", "");
  }
  std::vector<EventVerdict> verdicts;
  for (const auto& [context, symbol] : found) {
    for (const Gpu& gpu : gpus_for(target_, context->scope.architecture())) {
      verdicts.push_back(judge_on(gpu, *context, *symbol, qualifiers));
    }
  }
  EventVerdict verdict = merge(std::move(verdicts));
  if (found.front().second->provisional) {
    describe_later_release(add(verdict.diagnostics, Rule::CounterOfLaterRelease, span, {}), counter,
                           target_);
  }
  if (span.end < written.end) {
    add(verdict.diagnostics, Rule::IgnoredIndex, {span.end, written.end},
        "rocprofiler-systems drops the index, and reports the sum of all instances",
        "remove the index")
        .severity = Severity::Warning;
  }
  return verdict;
}

}  // namespace countercheck
