#include "capi/handles.hpp"
#include "rules/event_names.hpp"
#include "support/log.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_options {
  TargetOptions target;
  std::string architectures;
  std::string gpu;
  std::string release;
  std::string metrics_path;
  SearchPaths search{{}, {}, {}, {}};
  Log log;
};

namespace {

std::string& text_of(countercheck_options& options, countercheck_option option) {
  switch (option) {
    case COUNTERCHECK_OPTION_ARCHITECTURE:
      return options.architectures;
    case COUNTERCHECK_OPTION_GPU:
      return options.gpu;
    case COUNTERCHECK_OPTION_ROCM:
      return options.release;
    case COUNTERCHECK_OPTION_TABLE:
      return options.target.table;
    case COUNTERCHECK_OPTION_INSTALLED_ROOT:
      return options.search.rocm_path;
    case COUNTERCHECK_OPTION_METRICS_PATH:
      return options.metrics_path;
    case COUNTERCHECK_OPTION_DEVICES:
      return options.target.devices;
  }
  throw Failure(COUNTERCHECK_INVALID_ARGUMENT, "unknown option");
}

}  // namespace

countercheck_status countercheck_options_new(countercheck_options** options) {
  return create(options, nullptr, COUNTERCHECK_INTERNAL_ERROR, [](countercheck_options&) {});
}

void countercheck_options_free(countercheck_options* options) { delete options; }

countercheck_status countercheck_options_set(countercheck_options* options,
                                             countercheck_option option, const char* value) {
  return guarded(nullptr, COUNTERCHECK_INVALID_ARGUMENT, [&] {
    require(options != nullptr && value != nullptr);
    text_of(*options, option) = value;
  });
}

countercheck_status countercheck_options_set_agent_property(countercheck_options* options,
                                                            const char* name, uint64_t value) {
  return guarded(nullptr, COUNTERCHECK_INVALID_ARGUMENT, [&] {
    require(options != nullptr && name != nullptr);
    options->target.agent[name] = value;
  });
}

countercheck_status countercheck_options_set_log(countercheck_options* options,
                                                 countercheck_log_level threshold,
                                                 countercheck_log_callback callback,
                                                 void* user_data) {
  return guarded(nullptr, COUNTERCHECK_INVALID_ARGUMENT, [&] {
    require(options != nullptr && callback != nullptr);
    require(static_cast<unsigned>(threshold) <= COUNTERCHECK_LOG_OFF, "unknown level");
    options->log.threshold = static_cast<LogLevel>(threshold);
    options->log.sink = [callback, user_data](LogLevel level, const std::string& message) {
      callback(static_cast<countercheck_log_level>(level), message.c_str(), user_data);
    };
  });
}

countercheck_status countercheck_context_new(const countercheck_options* options,
                                             countercheck_context** context,
                                             countercheck_error** error) {
  return create(context, error, COUNTERCHECK_BAD_TARGET, [&](countercheck_context& made) {
    require(options != nullptr);
    TargetOptions stated = options->target;
    if (!options->architectures.empty()) stated.architectures = {options->architectures};
    stated.gpus = {options->gpu};
    stated.releases = {options->release};
    if (!options->search.rocm_path.empty() || !options->metrics_path.empty()) {
      stated.search = options->search;
    }
    if (!options->metrics_path.empty()) stated.search->metrics_path = options->metrics_path;
    Target target = make_target(stated, options->log);
    require_known_architectures(target);

    made.settings = {std::make_shared<const Target>(std::move(target)),
                     {},
                     Purpose::WithoutDuplicates,
                     options->log};
  });
}

void countercheck_context_free(countercheck_context* context) { delete context; }

countercheck_status countercheck_resolve_event(const countercheck_context* context,
                                               const char* name, countercheck_error** error) {
  return guarded(error, COUNTERCHECK_BAD_TARGET, [&] {
    require(context != nullptr && name != nullptr);
    const EventVerdict verdict = EventResolver(*context->settings.target).resolve(name);
    const std::string reason = reason_in(verdict.diagnostics);
    if (verdict.status == EventStatus::Malformed) throw Failure(COUNTERCHECK_MALFORMED, reason);
    if (verdict.status == EventStatus::NoSuchEvent) throw Failure(COUNTERCHECK_NOT_FOUND, reason);
    if (!reason.empty()) context->settings.log(LogLevel::Info, reason);
  });
}
