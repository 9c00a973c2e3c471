// The handle that every call with findings gives.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "capi/handles.hpp"

struct countercheck_diagnostic {
  const countercheck::Diagnostic* finding;
  const countercheck::Source* source;
  countercheck_place place;
  countercheck::Position end;
  std::vector<countercheck_place> related{};
  std::vector<countercheck_place> edits{};
};

struct countercheck_report {
  /// Gives nothing for a format that the report does not have.
  using Renderer = std::function<std::optional<std::string>(countercheck_format)>;

  countercheck::Report report;
  std::vector<countercheck_diagnostic> diagnostics;
  Renderer render;
  // Each is rendered when first asked for, since most callers want one form or none.
  mutable std::mutex rendering;
  mutable std::map<countercheck_format, std::optional<std::string>> rendered;

  // From countercheck_check:
  countercheck_context context;
  countercheck_mode mode = COUNTERCHECK_APPEND;
  countercheck::DocumentPtr document;
  std::optional<std::string> accepted;

  // From countercheck_evaluate_results. They point into what `render` holds.
  std::vector<countercheck_kernel> kernels;
};

namespace countercheck::capi {

/// Gives the handle its findings. Without `render`, it shows them as a check does.
void fill_report(countercheck_report& handle, Report report,
                 countercheck_report::Renderer render = {});

/// For a command whose text follows its findings, and whose JSON is `json`.
void fill_report(countercheck_report& handle, Report report, std::string text, std::string json);

}  // namespace countercheck::capi
