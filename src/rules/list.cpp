#include "rules/list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "catalog/architecture.hpp"
#include "catalog/traits.hpp"
#include "planning/planner.hpp"
#include "rules/advice.hpp"
#include "rules/findings.hpp"
#include "rules/wording.hpp"

namespace countercheck {
namespace {

constexpr std::string_view device_key = ":device=";

/// A counter that a group asks for.
struct RequestedCounter {
  const Request* request;
  const Symbol* symbol;
  std::optional<std::uint64_t> device;
};

/// One architecture with one job's definitions.
struct Setting {
  Setting(const Target& target, const std::string& architecture, const Document* extra)
      : context(target, architecture, extra), advisor(context.scope, target) {}
  ArchitectureContext context;
  NameAdvisor advisor;
};

std::optional<std::uint64_t> device_in(std::string_view name) {
  const auto rest = name.substr(counter_in(name).size());
  return starts_with(rest, device_key) ? parse_decimal(rest.substr(device_key.size()))
                                       : std::nullopt;
}

std::string_view help_for_habit(std::string_view name) {
  if (parse_decimal(name)) return "for several GPUs, repeat the name: NAME:device=0 NAME:device=1";
  if (contains(name, "\u00a0")) return "a no-break space does not separate names: type a plain one";
  if (name.find_first_of("\"'") != std::string_view::npos) {
    return "quotes are taken as part of the name: remove them";
  }
  if (contains(name, "[")) {
    return "an index is taken as part of the name: define a counter with select(), and pass it "
           "with -E";
  }
  return {};
}

class ListCheck {
 public:
  ListCheck(const CounterList& list, const Target& target)
      : target_(target),
        findings_(list.document->source),
        architectures_(target.architectures.empty() ? architectures_with_counters(target)
                                                    : target.architectures) {
    if (!target.architectures.empty()) return;
    std::stable_partition(architectures_.begin(), architectures_.end(),
                          [](const std::string& name) { return name == usual_architecture; });
  }

  void check_group(const Group& group, const Document* extra) {
    std::vector<Setting*> settings;
    for (const std::string& name : architectures_) {
      settings.push_back(&settings_.try_emplace({extra, name}, target_, name, extra).first->second);
    }
    if (target_.architectures.empty()) {
      if (!settings.empty()) resolve(group, settings);
      return;
    }
    for (Setting* setting : settings) check_slots(group, resolve(group, {setting}), *setting);
  }

  Diagnostics take() { return findings_.take(); }

 private:
  Diagnostic* open(Rule rule, Span span, std::string_view counter, const Setting& setting,
                   std::uint32_t cause = 0) {
    return findings_.open(rule, span, counter,
                          target_.architectures.empty() ? "" : setting.context.scope.architecture(),
                          cause);
  }

  static const Symbol* find(std::string_view name, const std::vector<Setting*>& settings) {
    for (Setting* setting : settings) {
      if (const Symbol* symbol = setting->context.scope.resolve(counter_in(name))) return symbol;
    }
    return nullptr;
  }

  // A name is good if any of the settings has it.
  std::vector<RequestedCounter> resolve(const Group& group, const std::vector<Setting*>& settings) {
    std::vector<RequestedCounter> wanted;
    for (const Request& request : group.requests) {
      const auto names = names_in(request);
      const bool exist = std::all_of(names.begin(), names.end(),
                                     [&](auto name) { return find(name, settings) != nullptr; });
      if (names.size() > 1 || has_wildcard(request.text)) {
        report_split(request, names, exist && names.size() > 1, *settings.front());
      } else if (!exist) {
        report_unknown(request, counter_in(names.front()), *settings.front());
      }
      for (std::size_t i = 0; exist && i < names.size(); ++i) {
        wanted.push_back({&request, find(names[i], settings), device_in(names[i])});
        check_name(wanted.back(), names[i], *settings.front());
      }
    }
    return wanted;
  }

  void report_split(const Request& request, const std::vector<std::string_view>& names,
                    bool harmless, const Setting& setting) {
    Diagnostic* diagnostic = open(Rule::SplitName, request.span, {}, setting);
    if (diagnostic == nullptr) return;
    std::vector<std::string> quoted(names.size());
    std::transform(names.begin(), names.end(), quoted.begin(), quote);
    diagnostic->message = fmt::format("rocprofv3 splits names at punctuation, and reads {} as {}",
                                      quote(request.text), in_prose(quoted));
    diagnostic->help =
        has_wildcard(request.text)
            ? "a list takes no patterns, but 'countercheck plan' does, and writes the list"
            : "a list takes only names: define a formula as a counter, and pass it with -E";
    if (harmless) diagnostic->severity = Severity::Warning;
  }

  void report_unknown(const Request& request, std::string_view name, Setting& setting) {
    const std::string& architecture = setting.context.scope.architecture();
    if (!target_.table.has_architecture(architecture) && target_.table.has_name(name)) {
      if (Diagnostic* diagnostic = open(Rule::UnknownArchitecture, {}, {}, setting)) {
        diagnostic->severity = Severity::Error;
        diagnostic->message = fmt::format("the {} has no counters for {}", describe_table(target_),
                                          these_architectures);
        diagnostic->help = advice_on_newer_tables;
      }
      return;
    }
    Diagnostic* diagnostic = open(Rule::UnknownCounter, request.span, name, setting);
    if (diagnostic == nullptr) return;
    diagnostic->message =
        fmt::format("{} does not exist on {}: rocprofv3 warns, and runs without it", quote(name),
                    target_.architectures.empty() ? "any architecture" : these_architectures);
    diagnostic->help = help_for_habit(name);
    if (!diagnostic->help.empty()) return;
    const auto suggestion = setting.advisor.advise(*diagnostic, name);
    if (!suggestion.empty() && request.span.end - request.span.begin == request.text.size()) {
      diagnostic->fix = guessed_fix(
          request.span,
          std::string(suggestion).append(request.text.substr(counter_in(request.text).size())));
    }
  }

  void check_name(const RequestedCounter& wanted, std::string_view name, const Setting& setting) {
    const Symbol& symbol = *wanted.symbol;
    const auto open_here = [&](Rule rule) {
      return open(rule, wanted.request->span, symbol.name, setting);
    };
    const bool absent =
        wanted.device && target_.device_count && *wanted.device >= *target_.device_count;
    if (absent || (!wanted.device && name != symbol.name)) {
      if (Diagnostic* diagnostic = open_here(Rule::InvalidDevice)) {
        diagnostic->message =
            absent
                ? fmt::format("there is no device {}, so this is never collected", *wanted.device)
            : starts_with(name.substr(symbol.name.size()), device_key)
                ? "the device is not a number: rocprofv3 aborts"
                : "rocprofv3 takes no qualifier but ':device=N', so it never finds this name";
        diagnostic->help =
            fmt::format("write {0}:device=0, or {0} for all GPUs", truncated(symbol.name));
      }
    }
    if (has_trait(symbol.name, Trait::AccumulatesPrevious)) {
      if (Diagnostic* diagnostic = open_here(Rule::AccumPrev)) {
        describe_accum_prev(*diagnostic, symbol.name);
      }
    }
    if (symbol.provisional) {
      if (Diagnostic* diagnostic = open_here(Rule::CounterOfLaterRelease)) {
        describe_later_release(*diagnostic, symbol.name, target_);
      }
    }
  }

  // Each GPU has its own slots, and takes the names without a device too.
  void check_slots(const Group& group, const std::vector<RequestedCounter>& wanted,
                   Setting& setting) {
    constexpr std::size_t most_devices = 64;
    std::set<std::optional<std::uint64_t>> devices;
    for (const RequestedCounter& one : wanted) {
      if (one.device && devices.size() < most_devices) devices.insert(one.device);
    }
    if (devices.empty()) devices.insert(std::nullopt);
    for (const auto& device : devices) {
      std::map<EventUse, const RequestedCounter*> requesters;
      for (const RequestedCounter& one : wanted) {
        if (!one.symbol->resolved || (one.device && one.device != device)) continue;
        for (const EventUse event : setting.context.events.events_of(*one.symbol)) {
          requesters.emplace(event, &one);
        }
      }
      check_pass(group, requesters, setting);
    }
  }

  void check_pass(const Group& group, const std::map<EventUse, const RequestedCounter*>& requesters,
                  const Setting& setting) {
    std::vector<EventUse> events;
    events.reserve(requesters.size());
    for (const auto& [event, requester] : requesters) events.push_back(event);
    for (const auto& [a, b] : find_clashes(events)) {
      const auto [first, second] = std::minmax(requesters.at(a), requesters.at(b));
      if (first == second) continue;  // The definition's own fault.
      Diagnostic* diagnostic =
          open(rule_of_clash(a, b), second->request->span, second->symbol->name, setting);
      if (diagnostic == nullptr) continue;
      diagnostic->severity = Severity::Error;
      diagnostic->message = fmt::format("{} and {} spoil each other in one pass",
                                        quote(first->symbol->name), quote(second->symbol->name));
      diagnostic->notes.push_back(describe_clash(a, b));
      diagnostic->related.push_back({first->request->span, "the other one"});
      diagnostic->help = "put them in separate passes; 'countercheck plan -i' does that";
    }
    for (const SlotUse& use : count_slots(events, setting.context.hardware)) {
      if (is_overfull(use)) report_overfull(group, use, requesters, setting);
    }
  }

  void report_overfull(const Group& group, const SlotUse& use,
                       const std::map<EventUse, const RequestedCounter*>& requesters,
                       const Setting& setting) {
    const auto cause =
        static_cast<std::uint32_t>(std::hash<std::string_view>()(use.block)) + use.used;
    Diagnostic* diagnostic = open(Rule::TooManyEvents, group.span, {}, setting, cause);
    if (diagnostic == nullptr) return;
    if (!use.limit_measured) diagnostic->severity = Severity::Warning;
    std::map<const RequestedCounter*, std::size_t> shares;
    bool hidden = false;
    for (const auto& [event, requester] : requesters) {
      if (slot_block_of(*event.counter, setting.context.hardware) != use.block) continue;
      shares[requester] += event.mode == Accumulation::None ? 1 : 2;
      hidden |= event.mode != Accumulation::None;
    }
    std::vector<std::string> parts;
    parts.reserve(shares.size());
    for (const auto& [requester, slots] : shares) {
      parts.push_back(fmt::format("{} ({})", requester->symbol->name, slots));
    }
    diagnostic->message =
        fmt::format("this pass needs {} slots of {}, which has {} on {}: rocprofv3 aborts",
                    use.used, use.block, use.limit, these_architectures);
    diagnostic->notes.push_back("they go to " + in_prose(parts, 16));
    if (hidden) diagnostic->notes.emplace_back("an accumulate takes a hidden second slot");
    diagnostic->help = "split the pass; 'countercheck plan -i' finds the fewest";
  }

  const Target& target_;
  Findings findings_;
  std::vector<std::string> architectures_;
  std::map<std::pair<const Document*, std::string>, Setting> settings_;
};

}  // namespace

std::vector<std::string_view> names_in(const Request& request) {
  return split(request.text, request_separators);
}

Diagnostics check_list(const CounterList& list, const Target& target,
                       const std::vector<DocumentPtr>& job_extras) {
  ListCheck check(list, target);
  bool has_names = false;
  for (std::size_t i = 0; i < list.jobs.size(); ++i) {
    for (const Group& group : list.jobs[i].groups) {
      check.check_group(group, job_extras[i].get());
      has_names |= !group.requests.empty();
    }
  }
  Diagnostics diagnostics = check.take();
  diagnostics.insert(diagnostics.end(), list.diagnostics.begin(), list.diagnostics.end());
  if (target.architectures.empty() && has_names) {
    add(diagnostics, Rule::NeedsTarget, {},
        "without a target, names need only exist on some GPU, and slots are not counted",
        "pass --arch or --gpu, or set one in .countercheck.yaml");
  }
  sort_and_deduplicate(diagnostics);
  return diagnostics;
}

}  // namespace countercheck
