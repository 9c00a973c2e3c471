#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "check/config/settings.hpp"
#include "check/report.hpp"
#include "countercheck/countercheck.h"

// The handles that several parts of the C API know, and the boundary that no exception crosses.

struct countercheck_error {
  std::string message;
};

struct countercheck_context {
  countercheck::Preferences
      preferences;                    ///< A file that is checked may have its own configuration.
  countercheck::Settings for_checks;  ///< With every GPU and release, and the working folder's one.
  countercheck::Settings for_others;  ///< With the last of each.
  std::string fault_of_working_folder;  ///< Its configuration stops only the calls that need it.
};

namespace countercheck::capi {

/// A failure with its own status. A plain Error has the status that the call gives for it.
struct Failure : Error {
  Failure(countercheck_status code, const std::string& message) : Error(message), status(code) {}
  countercheck_status status;
};

/// Ends a call at the caller's wish. It is no Error, since a reader may skip a file that throws
/// one.
struct Stopped : std::exception {};

/// Throws INVALID_ARGUMENT unless `condition` holds.
void require(bool condition, const char* problem = "an argument is null");

/// The first of the most severe findings, with its notes and help, on one line.
std::string reason_in(const Diagnostics& diagnostics);
std::string reason_in(const Report& report);

countercheck_status fail(countercheck_error** error, countercheck_status status,
                         const char* message) noexcept;

/// Runs the body of an entry point.
template <typename Body>
countercheck_status guarded(countercheck_error** error, countercheck_status status_of_error,
                            Body body) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    body();
    return COUNTERCHECK_OK;
  } catch (const Failure& failure) {
    return fail(error, failure.status, failure.what());
  } catch (const Error& failure) {
    return fail(error, status_of_error, failure.what());
  } catch (const Stopped&) {
    return fail(error, COUNTERCHECK_STOPPED, "the caller has stopped it");
  } catch (const std::bad_alloc&) {
    return fail(nullptr, COUNTERCHECK_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& failure) {
    return fail(error, COUNTERCHECK_INTERNAL_ERROR, failure.what());
  } catch (...) {
    return fail(error, COUNTERCHECK_INTERNAL_ERROR, "an unknown exception");
  }
}

/// Runs the body of an entry point that makes a handle. The body fills it in.
template <typename Handle, typename Body>
countercheck_status create(Handle** handle, countercheck_error** error,
                           countercheck_status status_of_error, Body body) noexcept {
  return guarded(error, status_of_error, [&] {
    require(handle != nullptr);
    *handle = nullptr;
    auto made = std::make_unique<Handle>();
    body(*made);
    *handle = made.release();
  });
}

/// A SlotUse that owns its text.
struct BlockSlots {
  std::string block;
  std::uint32_t used;
  std::uint32_t limit;
};

/// The items before the null that ends a list. A null list has none.
std::vector<std::string> items_of(const char* const* list);

/// Throws BAD_TARGET if the working folder's configuration is faulty.
inline const Settings& settings_of(const countercheck_context& context) {
  if (!context.fault_of_working_folder.empty()) {
    throw Failure(COUNTERCHECK_BAD_TARGET, context.fault_of_working_folder);
  }
  return context.for_others;
}

/// The same with every GPU and release that is named.
inline const Settings& all_settings_of(const countercheck_context& context) {
  settings_of(context);
  return context.for_checks;
}

/// One byte more than the limit is enough to tell of it.
inline std::string text_up_to_limit(const char* text, size_t size) {
  return {text, std::min(size, max_input_bytes + 1)};
}

inline const char* text_at(const std::vector<std::string>& texts, std::size_t index) {
  return index < texts.size() ? texts[index].c_str() : nullptr;
}

template <typename Item>
const Item* item_at(const std::vector<Item>& items, std::size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}

}  // namespace countercheck::capi
