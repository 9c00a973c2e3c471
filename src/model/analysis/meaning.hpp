#pragma once

#include "model/analysis/scope.hpp"
#include "model/catalog/meanings.hpp"

namespace countercheck {

/// For a linked symbol. A formula of the user's has one only if it just reduces or repeats a
/// counter that has one: its name may be any.
Meaning meaning_of(const Symbol& symbol, std::string_view architecture);

}  // namespace countercheck
