#include <algorithm>

#include "base/utf8.hpp"
#include "capi/handles.hpp"

namespace countercheck::capi {

namespace {

// Of a fixed size, since running out of memory needs a reason too.
thread_local char last_failure[1024];

}  // namespace

std::vector<std::string> items_of(const char* const* list) {
  std::vector<std::string> items;
  for (; list != nullptr && *list != nullptr; ++list) items.emplace_back(*list);
  return items;
}

void require(bool condition, const char* problem) {
  if (!condition) throw Failure(COUNTERCHECK_INVALID_ARGUMENT, problem);
}

std::string reason_in(const Diagnostics& diagnostics) {
  const auto milder = [](const Diagnostic& a, const Diagnostic& b) {
    return a.severity < b.severity;
  };
  const auto worst = std::max_element(diagnostics.begin(), diagnostics.end(), milder);
  if (worst == diagnostics.end()) return {};
  std::string reason = worst->message;
  for (const std::string& note : worst->notes) reason += "; " + note;
  return worst->help.empty() ? reason : reason + "; " + worst->help;
}

std::string reason_in(const Report& report) {
  for (const FileReport& file : report.files) {
    if (has_errors(file.diagnostics)) return reason_in(file.diagnostics);
  }
  return {};
}

countercheck_status fail(countercheck_error** error, countercheck_status status,
                         const char* message) noexcept {
  const std::string_view text = message;
  std::size_t length = std::min(text.size(), sizeof last_failure - 1);
  while (length > 0 && length < text.size() && is_continuation(text[length])) --length;
  last_failure[text.copy(last_failure, length)] = '\0';
  try {
    if (error != nullptr) *error = new countercheck_error{message};
  } catch (const std::bad_alloc&) {
    *error = nullptr;
  }
  return status;
}

}  // namespace countercheck::capi

const char* countercheck_version() { return COUNTERCHECK_VERSION; }

const char* countercheck_status_text(countercheck_status status) {
  switch (status) {
    case COUNTERCHECK_OK:
      return "no failure";
    case COUNTERCHECK_INVALID_ARGUMENT:
      return "invalid argument";
    case COUNTERCHECK_BAD_TARGET:
      return "unusable release, table or GPU";
    case COUNTERCHECK_HAS_ERRORS:
      return "the definitions have errors";
    case COUNTERCHECK_NOT_FOUND:
      return "does not exist";
    case COUNTERCHECK_MALFORMED:
      return "malformed event name";
    case COUNTERCHECK_OUT_OF_MEMORY:
      return "out of memory";
    case COUNTERCHECK_INTERNAL_ERROR:
      return "internal error";
    case COUNTERCHECK_BAD_INPUT:
      return "unusable input";
    case COUNTERCHECK_STOPPED:
      return "stopped by the caller";
  }
  return "unknown status";
}

int countercheck_status_to_papi(countercheck_status status) {
  constexpr int papi_einval = -1;
  constexpr int papi_enomem = -2;
  constexpr int papi_enoevnt = -7;
  if (status == COUNTERCHECK_OK) return 0;
  if (status == COUNTERCHECK_NOT_FOUND || status == COUNTERCHECK_MALFORMED) return papi_enoevnt;
  return status == COUNTERCHECK_OUT_OF_MEMORY ? papi_enomem : papi_einval;
}

const char* countercheck_error_message(const countercheck_error* error) {
  return error != nullptr ? error->message.c_str() : nullptr;
}

void countercheck_error_free(countercheck_error* error) { delete error; }

const char* countercheck_last_error() { return countercheck::capi::last_failure; }
