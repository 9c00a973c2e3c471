#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "model/catalog/blocks.hpp"
#include "model/catalog/gpu.hpp"

namespace countercheck {

/// What the translation needs to know about one architecture.
struct TranslationContext {
  const Hardware& hardware;
  const Gpu& gpu;
  /// The block of a hardware counter; empty for any other name.
  std::function<std::string_view(std::string_view)> block_of;
  /// Whether the file itself defines a name.
  std::function<bool(std::string_view)> defines;
};

struct Translation {
  std::string formula;
  std::string caveat;  ///< How its meaning differs, if it does.
};

/// A formula of the older rocprof in today's language: sum(X,16), X[3], its constants, and the sum
/// that it took over a counter's records without being asked (rocprofiler, src/xml/expr.h).
Translation translate_formula(std::string_view formula, const TranslationContext& context);

enum class Dialect : std::uint8_t { Either, Older, Current };

/// By the functions and indices that a formula uses.
Dialect dialect_of(std::string_view formula);

}  // namespace countercheck
