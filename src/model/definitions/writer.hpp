#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/definitions/document.hpp"

namespace countercheck {

/// A definition to be written, with its own text.
struct DefinitionDraft {
  std::vector<std::string> architectures;
  std::string expression;  ///< Empty for a hardware counter.
  std::string block;
  std::uint64_t event = 0;
};

struct CounterDraft {
  std::string name;
  std::string description;
  std::vector<DefinitionDraft> definitions;
};

/// Adds one architecture's definition. It joins the last counter, and that one's definition of the
/// same body, where it can.
void add_draft(std::vector<CounterDraft>& drafts, std::string_view name,
               std::string_view description, DefinitionDraft definition);
void add_draft(std::vector<CounterDraft>& drafts, const Counter& counter,
               const Definition& definition, std::string_view architecture);

/// A whole file in one of the two YAML formats.
std::string write_definitions(const std::vector<CounterDraft>& counters, DefinitionFormat format);

/// The 'countercheck:' section, for metrics that have no fault of structure.
std::string write_metrics(const std::vector<const Counter*>& metrics);

}  // namespace countercheck
