#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/diagnostics/span.hpp"
#include "base/source.hpp"
#include "check/definition_files.hpp"
#include "model/definitions/document.hpp"
#include "project/uses.hpp"

// What the language server knows about counters. Places are byte offsets; server.cpp speaks the
// protocol.

namespace countercheck {

/// The protocol's CompletionItemKind.
enum class ItemKind : std::uint8_t {
  Function = 3,
  Variable = 6,
  Property = 10,
  Value = 12,
  Constant = 21
};

struct Completion {
  std::string label;
  ItemKind kind;
  std::string detail;
  std::string documentation{};
};

/// An open file, as it was last checked.
struct Checked {
  Parsed input;
  std::shared_ptr<const Target> target;
  FileReport file;
  Report others;  ///< Its targets, and the files that it needs.
};

/// Its target, with only the other extra files if it is one itself.
Target target_before(const Checked& checked);

/// The definitions of an open file; null for a list.
inline const Document* document_of(const Checked& checked) {
  const auto* document = std::get_if<DocumentPtr>(&checked.input);
  return document != nullptr ? document->get() : nullptr;
}

/// Works from the lines around `offset`, since a half-typed file has no tree.
std::vector<Completion> complete(const Checked& checked, std::uint32_t offset);

/// The name characters around `offset`.
Span word_at(std::string_view text, std::uint32_t offset);

/// The derivation of the counter under the cursor; empty if there is none.
std::string hover(const Checked& checked, std::uint32_t offset);

struct Place {
  const Source* source;
  Span span;
};

/// Where the counter under the cursor is defined, on each architecture of that definition.
std::vector<Place> definitions_of(const Checked& checked, std::uint32_t offset);

}  // namespace countercheck
