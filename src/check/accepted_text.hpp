#pragma once

#include <string>

#include "model/catalog/target.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// The definitions of an error-free file without those that lose to an earlier one, in the file's
/// format. If there are none to remove, its own text.
std::string accepted_text(const Document& document, const Target& target);

}  // namespace countercheck
