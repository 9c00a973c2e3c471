#pragma once

#include "base/sink.hpp"
#include "check/config/settings.hpp"

namespace countercheck {

/// Speaks the Language Server Protocol until the client says "exit" or its input ends. Returns the
/// exit status.
int serve(int input, const Sink& send, const Preferences& preferences);

}  // namespace countercheck
