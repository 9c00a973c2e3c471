#pragma once

#include <functional>
#include <string_view>

namespace countercheck {

/// Takes output piece by piece, where there may be too much to hold.
using Sink = std::function<void(std::string_view)>;

}  // namespace countercheck
