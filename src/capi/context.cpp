#include "base/log.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "capi/handles.hpp"
#include "model/catalog/constants.hpp"

using namespace countercheck;
using namespace countercheck::capi;

struct countercheck_options {
  TargetOptions target;
  std::string architectures;
  std::string gpu;
  std::string release;
  std::string metrics_path;
  std::string configuration;
  SearchPaths search{{}, {}, {}, {}};
  Severities severities;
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
    case COUNTERCHECK_OPTION_CONFIGURATION:
      return options.configuration;
  }
  throw Failure(COUNTERCHECK_INVALID_ARGUMENT, "unknown option");
}

Preferences preferences_in(const countercheck_options& options) {
  TargetOptions stated = options.target;
  if (!options.architectures.empty()) stated.architectures = {options.architectures};
  if (!options.gpu.empty()) stated.gpus = {options.gpu};
  if (!options.release.empty()) stated.releases = {options.release};
  if (!options.search.rocm_path.empty() || !options.metrics_path.empty()) {
    stated.search = options.search;
    if (!options.metrics_path.empty()) stated.search->metrics_path = options.metrics_path;
  }
  const std::string& configuration = options.configuration;
  return {std::move(stated),
          {configuration == "nearest" ? "" : configuration, configuration.empty()},
          {},
          options.log,
          options.severities};
}

void find_settings(countercheck_context& context, Preferences preferences) {
  context.for_checks = SettingsFinder(preferences).for_working_folder();
  context.for_checks.purpose = Purpose::WithoutDuplicates;
  require_known_architectures(*context.for_checks.target);
  context.for_others = context.for_checks;
  if (context.for_checks.other_targets.empty() && context.for_checks.target->gpus.size() < 2) {
    return;
  }
  preferences.log = {};  // It has been told all but that the last one counts.
  context.for_others.target =
      SettingsFinder(preferences, TargetCount::Last).for_working_folder().target;
  context.for_others.other_targets.clear();
}

void warn_of_misspelt_properties(const countercheck_options& options) {
  for (const auto& [name, value] : options.target.agent) {
    const std::string_view guess =
        find_constant(name) == nullptr ? nearest(name, usable_constants()) : "";
    if (!guess.empty() && options.target.agent.count(guess) == 0) {
      options.log(LogLevel::Warn,
                  "no formula can use the property " + quote(name) + ": " + did_you_mean(guess));
    }
  }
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

countercheck_status countercheck_options_set_severity(countercheck_options* options,
                                                      const char* rule,
                                                      countercheck_severity severity) {
  return guarded(nullptr, COUNTERCHECK_NOT_FOUND, [&] {
    constexpr std::optional<Severity> severities[] = {std::nullopt, Severity::Note,
                                                      Severity::Warning, Severity::Error};
    require(options != nullptr && rule != nullptr);
    require(severity <= COUNTERCHECK_SEVERITY_ERROR, "unknown severity");
    const Rule found = require_rule(rule);
    require(!ends_the_check(found) || severity == COUNTERCHECK_SEVERITY_ERROR,
            "this rule ends the check, so it stays an error");
    options->severities[found] = severities[severity];
  });
}

countercheck_status countercheck_options_add_definitions(countercheck_options* options,
                                                         const char* path) {
  return guarded(nullptr, COUNTERCHECK_INVALID_ARGUMENT, [&] {
    require(options != nullptr && path != nullptr);
    options->target.extra_files.emplace_back(path);
  });
}

countercheck_status countercheck_options_detect_rocm(countercheck_options* options,
                                                     const char* const* environment) {
  return guarded(nullptr, COUNTERCHECK_INVALID_ARGUMENT, [&] {
    require(options != nullptr && environment != nullptr);
    options->target.search = search_paths_in([&](const char* name) -> const char* {
      const std::string start = std::string(name) + "=";
      for (const char* const* entry = environment; *entry != nullptr; ++entry) {
        if (starts_with(*entry, start)) return *entry + start.size();
      }
      return nullptr;
    });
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
    warn_of_misspelt_properties(*options);
    made.preferences = preferences_in(*options);
    try {
      find_settings(made, made.preferences);
    } catch (const Error& failure) {
      if (options->configuration != "nearest") throw;
      Preferences isolated = made.preferences;
      isolated.configuration.isolated = true;
      find_settings(made, isolated);
      made.fault_of_working_folder = failure.what();
    }
  });
}

void countercheck_context_free(countercheck_context* context) { delete context; }
