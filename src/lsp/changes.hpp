#pragma once

#include <string>

#include "base/json.hpp"
#include "base/source.hpp"

namespace countercheck {

/// The bytes of a range of the protocol. Throws Error or Json::exception if it is none.
Span span_in(const Source& source, const Json& range);
std::uint32_t offset_in(const Source& source, const Json& position);

/// The text after the `contentChanges` of one message.
std::string with_changes(std::string text, const Json& changes);

}  // namespace countercheck
